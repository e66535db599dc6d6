from celery.signals import worker_init
from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "campaign.hosting"

    def ready(self) -> None:
        # The usual place for this import, `campaign/__init__.py`, would make the rules load Django.
        from campaign.celery import app
        from campaign.hosting.startup import freeze_code

        app.autodiscover_tasks(force=True)
        worker_init.connect(lambda **_: freeze_code(), weak=False)
