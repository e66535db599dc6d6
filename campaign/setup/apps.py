from django.apps import AppConfig


class SetupConfig(AppConfig):
    name = "campaign.setup"

    def ready(self) -> None:
        from campaign.core import registry
        from campaign.setup import hooks
        from campaign.setup.actions import jobs

        registry.sweeps.append(jobs.queue_due_jobs)
        registry.lobby_panels.append(hooks.lobby_panels)
        registry.home_panels.append(hooks.home_panels)
        registry.desk_items.append(hooks.desk_items)
        registry.desk_tools.append(hooks.desk_tools)
        registry.links.append(hooks.links)
