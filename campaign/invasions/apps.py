from django.apps import AppConfig


class InvasionsConfig(AppConfig):
    name = "campaign.invasions"
