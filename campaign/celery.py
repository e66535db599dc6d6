"""The Celery application. Each app's `tasks.py` is loaded when Django starts."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")

app = Celery("voevoda")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
