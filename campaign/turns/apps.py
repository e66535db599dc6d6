from django.apps import AppConfig


class TurnsConfig(AppConfig):
    name = "campaign.turns"

    def ready(self) -> None:
        from campaign.core import registry
        from campaign.turns import hooks
        from campaign.turns.actions import advancing, mastering

        registry.sweeps.append(advancing.queue_due_campaigns)
        registry.sweeps.append(advancing.retry_set_aside)
        registry.postponers.append(mastering.postpone_turn)
        registry.duties.append(hooks.duties)
        registry.desk_items.append(hooks.desk_items)
        registry.calendar_entries.append(hooks.calendar_entries)
        registry.links.append(hooks.links)
        registry.desk_tools.append(hooks.desk_tools)
