from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "campaign.core"
