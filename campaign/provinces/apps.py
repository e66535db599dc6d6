from django.apps import AppConfig


class ProvincesConfig(AppConfig):
    name = "campaign.provinces"

    def ready(self) -> None:
        from campaign.battles import kinds
        from campaign.core import registry, rulesets
        from campaign.provinces import banners_demo
        from campaign.provinces.battles.kind import ProvinceBattle
        from campaign.provinces.battles.points_kind import PointsBattle
        from campaign.provinces.demo import create_demo
        from campaign.provinces.house_rules import word_logged_tables
        from campaign.provinces.ruleset import ProvinceWar
        from campaign.provinces.wizard import ProvinceWizard
        from campaign.setup import wizards
        from campaign.setup.demo import install

        rulesets.register(ProvinceWar())
        kinds.register(ProvinceBattle())
        kinds.register(PointsBattle())
        wizards.register(ProvinceWizard())
        install.register(ProvinceWar.key, create_demo)
        install.register(banners_demo.STARTING_POINT, banners_demo.create_demo)
        registry.rewordings.append(word_logged_tables)
