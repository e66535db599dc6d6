from django.apps import AppConfig


class ProvincesConfig(AppConfig):
    name = "campaign.provinces"

    def ready(self) -> None:
        from campaign.battles import kinds
        from campaign.core import registry, rulesets
        from campaign.provinces.battles.actions import reconsider_results
        from campaign.provinces.battles.kind import ProvinceBattle
        from campaign.provinces.ruleset import ProvinceWar

        rulesets.register(ProvinceWar())
        kinds.register(ProvinceBattle())
        registry.after_edit.append(reconsider_results)
