from celery.signals import worker_init
from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "campaign.hosting"

    def ready(self) -> None:
        # The usual place for this import, `campaign/__init__.py`, would make the rules load Django.
        from campaign.celery import app
        from campaign.core import registry
        from campaign.hosting import clock, pruning
        from campaign.hosting.startup import freeze_code

        registry.sweeps.extend([clock.undo_false_graces, pruning.queue_pruning])
        app.autodiscover_tasks(force=True)
        worker_init.connect(lambda **_: freeze_code(), weak=False)
