from django.apps import AppConfig


class ProvincesConfig(AppConfig):
    name = "campaign.provinces"

    def ready(self) -> None:
        from campaign.battles import kinds
        from campaign.core import rulesets
        from campaign.provinces.battles.kind import ProvinceBattle
        from campaign.provinces.ruleset import ProvinceWar

        rulesets.register(ProvinceWar())
        kinds.register(ProvinceBattle())
