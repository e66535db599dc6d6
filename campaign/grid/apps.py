from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GridConfig(AppConfig):
    name = "campaign.grid"
    verbose_name = _("Squads on a grid")

    def ready(self) -> None:
        from campaign.battles import kinds
        from campaign.core import registry, rulesets
        from campaign.grid import hooks
        from campaign.grid.actions import squads
        from campaign.grid.battles import GridBattle
        from campaign.grid.demo import create_demo
        from campaign.grid.ruleset import GridRuleset
        from campaign.grid.wizard import GridWizard
        from campaign.setup import wizards
        from campaign.setup.demo import install

        rulesets.register(GridRuleset())
        kinds.register(GridBattle())
        wizards.register(GridWizard())
        install.register(GridRuleset.key, create_demo)
        registry.seat_followers.append(squads.follow_seat)
        registry.links.append(hooks.links)
        registry.desk_tools.append(hooks.desk_tools)
