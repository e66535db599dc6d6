"""The `voevoda` command, which is also `manage.py`."""

import os
import sys

from campaign.hosting.catalogues.compiling import compile_stale


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
    from django.core.management import execute_from_command_line

    compile_stale()
    execute_from_command_line(sys.argv)
