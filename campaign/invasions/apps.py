from django.apps import AppConfig
from django.db.models.signals import post_delete
from django.utils.translation import gettext_lazy as _


class InvasionsConfig(AppConfig):
    name = "campaign.invasions"
    verbose_name = _("Invasions")

    def ready(self) -> None:
        from campaign.battles import kinds
        from campaign.core import registry, rulesets
        from campaign.invasions import hooks, uploads
        from campaign.invasions.actions import files, upkeep
        from campaign.invasions.battles import InvasionBattle
        from campaign.invasions.demo import create_demo
        from campaign.invasions.models import Attachment, Battlefield
        from campaign.invasions.ruleset import InvasionRuleset
        from campaign.invasions.wizard import InvasionWizard
        from campaign.setup import wizards
        from campaign.setup.demo import install

        rulesets.register(InvasionRuleset())
        kinds.register(InvasionBattle())
        wizards.register(InvasionWizard())
        install.register(InvasionRuleset.key, create_demo)
        registry.postponers.append(upkeep.postpone_choices)
        registry.duties.append(hooks.duties)
        registry.calendar_entries.append(hooks.calendar_entries)
        registry.links.append(hooks.links)
        registry.desk_tools.append(hooks.desk_tools)
        registry.personal_data.append(hooks.personal_data)
        registry.erasers.append(files.erase_attachments)
        for model in (Attachment, Battlefield):
            post_delete.connect(uploads.discard_files, sender=model)
