from typing import Any

from django.core.management import BaseCommand, call_command

from campaign.hosting.owner import create_owner_if_missing
from campaign.hosting.static import collect_if_changed


class Command(BaseCommand):
    help = "Set up or upgrade the database, static files and owner, as serve does."

    def handle(self, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0, stdout=self.stdout)
        collect_if_changed()
        if created := create_owner_if_missing():
            name, password = created
            self.stdout.write(
                f"The site's owner signs in as {name} with the password {password}\n"
                f"It is shown only now. If you lose it: voevoda changepassword {name}\n\n"
            )
