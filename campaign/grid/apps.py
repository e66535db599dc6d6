from django.apps import AppConfig


class GridConfig(AppConfig):
    name = "campaign.grid"
