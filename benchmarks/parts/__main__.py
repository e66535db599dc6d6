"""`python -m benchmarks.parts NAME FILE` measures one part on the configured database."""

import json
import os
import sys
from importlib import import_module
from pathlib import Path

import django
from django.conf import settings

if __name__ == "__main__":
    name, results = sys.argv[1:]
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
    settings.ROOT_URLCONF = "benchmarks.urls"
    import_module("campaign.celery")
    django.setup()
    part = import_module(f"benchmarks.parts.{name}")
    import_module("campaign.hosting.startup").freeze_code()  # as web and worker processes do
    figures = part.measure()
    Path(results).write_text(json.dumps([vars(figure) for figure in figures]))
