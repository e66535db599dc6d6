from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class CoreConfig(AppConfig):
    name = "campaign.core"
    verbose_name = _("Campaigns")

    def ready(self) -> None:
        # Tasks are queued by name, so the web process must know the Celery app and all of them.
        import_module("campaign.celery")
        autodiscover_modules("tasks")
