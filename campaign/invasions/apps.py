from django.apps import AppConfig
from django.db.models.signals import post_delete
from django.utils.translation import gettext_lazy as _


class InvasionsConfig(AppConfig):
    name = "campaign.invasions"
    verbose_name = _("Invasions")

    def ready(self) -> None:
        from campaign.battles import kinds
        from campaign.core import files, registry, rulesets
        from campaign.invasions import hooks
        from campaign.invasions.actions import upkeep
        from campaign.invasions.battles import InvasionBattle
        from campaign.invasions.demo import create_demo
        from campaign.invasions.models import Battlefield
        from campaign.invasions.ruleset import InvasionRuleset
        from campaign.invasions.wizard import InvasionWizard
        from campaign.setup import wizards
        from campaign.setup.demo import install

        rulesets.register(InvasionRuleset())
        kinds.register(InvasionBattle())
        wizards.register(InvasionWizard())
        install.register(InvasionRuleset.key, create_demo)
        registry.postponers.append(upkeep.postpone_choices)
        registry.duties.extend([hooks.duties, hooks.claim_duties])
        registry.calendar_entries.append(hooks.calendar_entries)
        registry.links.append(hooks.links)
        registry.desk_tools.append(hooks.desk_tools)
        post_delete.connect(files.discard_files, sender=Battlefield)
