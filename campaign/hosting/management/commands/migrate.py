from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.hosting.backups import archive


class Command(migrate.Command):
    help = "Bring the database up to date, backing up the embedded one first."
    stealth_options = ("back_up",)

    def handle(self, *args: Any, back_up: bool = True, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        if back_up and not only_looking and _embedded_data_may_change(options["app_label"]):
            try:
                path = archive.back_up(archive.new_path("before-upgrade"))
            except OSError as error:
                raise CommandError(
                    f"Cannot back up the database, so it was not upgraded: {error}."
                ) from error
            self.stdout.write(f"The database is about to change. Backed it up to {path}")
        super().handle(*args, **options)


def _embedded_data_may_change(app_label: str | None) -> bool:
    if connection.vendor != "sqlite":
        return False
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return bool(executor.loader.applied_migrations and (pending or app_label))
