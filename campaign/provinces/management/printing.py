"""What the commands that read a file and print JSON have in common."""

import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext

from campaign.rules.errors import RuleError


class JsonCommand(BaseCommand):
    requires_system_checks = []

    def result(self, **options: Any) -> object:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            result = self.result(**options)
        except RuleError as error:
            raise CommandError(" ".join(error.render(gettext).splitlines())) from error
        # JSON is UTF-8, whatever the console's code page.
        if reconfigure := getattr(self.stdout, "reconfigure", None):
            reconfigure(encoding="utf-8")
        self.stdout.write(json.dumps(result, ensure_ascii=False))
