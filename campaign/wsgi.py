"""The site for a WSGI server: `gunicorn campaign.wsgi`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")

application = get_wsgi_application()

from campaign.hosting import startup  # noqa: E402 (it needs the apps)

startup.freeze_code()
startup.start_heartbeat()
