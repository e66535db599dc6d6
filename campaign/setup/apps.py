from django.apps import AppConfig


class SetupConfig(AppConfig):
    name = "campaign.setup"

    def ready(self) -> None:
        from campaign.core import registry
        from campaign.setup import agenda
        from campaign.setup.actions import jobs

        registry.sweeps.append(jobs.queue_due_jobs)
        registry.lobby_panels.append(agenda.lobby_panels)
        registry.home_panels.append(agenda.home_panels)
        registry.desk_items.append(agenda.desk_items)
        registry.desk_tools.append(agenda.desk_tools)
        registry.links.append(agenda.links)
