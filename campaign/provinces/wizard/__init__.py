"""A province war's part of the set-up: unit lists, armies, and their tools in the map editor."""

from collections.abc import Collection, Iterable, Sequence

from campaign.core.models import Campaign
from campaign.core.registry import Panel
from campaign.invasions.actions.files import copy_battlefields
from campaign.invasions.pieces import of_invasions
from campaign.map.drawing import Overlay
from campaign.map.models import Province
from campaign.map.world import is_in_points
from campaign.provinces.problems import ProblemWithLists
from campaign.provinces.ruleset import ProvinceWar
from campaign.provinces.storage import read_state
from campaign.provinces.wizard import editor, pieces, starting_forces
from campaign.provinces.wizard.steps import ARMIES, FORCES, UNITS
from campaign.rules.provinces.arriving import contested
from campaign.setup.losses import Piece
from campaign.setup.wizards import MAP, WORDS, MapWizard, Wizard


class ProvinceWizard(MapWizard):
    key = ProvinceWar.key
    order = 10
    length_rules = ("last_turn",)
    own_steps = (MAP, UNITS, ARMIES)
    province_fields = (
        "name",
        "owner",
        "terrain",
        "income",
        "score",
        "fort",
        "capital",
        "invasion",
        "note",
    )
    taps = editor.TAPS
    army_route = "provinces:edit_army"

    def variant_for(self, campaign: Campaign) -> Wizard:
        return PointsWizard() if is_in_points(campaign) else self

    def mend_at(self, problem: str) -> str:
        return UNITS.route if isinstance(problem, ProblemWithLists) else super().mend_at(problem)

    def prepare(self, campaign: Campaign) -> None:
        starting_forces.add_ready_lists(campaign)

    def carry_over(self, old: Campaign, new: Campaign) -> None:
        starting_forces.copy_lists(old, new)
        copy_battlefields(old, new)

    def equip_sides(self, campaign: Campaign, sides: Collection[str]) -> None:
        starting_forces.add_realms(campaign)

    def races(self, campaign: Campaign) -> Sequence[tuple[str, str]]:
        return list(campaign.races.values_list("key", "name"))

    def closed_land(self, campaign: Campaign) -> Collection[str]:
        return contested(read_state(campaign))

    def bring_in(self, campaign: Campaign, side: str, land: Sequence[str], race: str) -> None:
        starting_forces.bring_in(campaign, side, land, race)

    def pieces(self, campaign: Campaign) -> Iterable[Piece]:
        return [*pieces.of_armies(campaign), *of_invasions(campaign)]

    def occupied(self, campaign: Campaign) -> Collection[str]:
        return starting_forces.occupied(campaign)

    def clear_land(self, campaign: Campaign) -> None:
        campaign.armies.all().delete()

    def follow_land(self, campaign: Campaign, newcomers: Collection[str] = ()) -> None:
        starting_forces.raise_armies(campaign, newcomers)

    def follow_owner(self, campaign: Campaign, province: Province) -> None:
        starting_forces.follow_owner(campaign, province)

    def overlay(self, campaign: Campaign) -> Overlay:
        return editor.overlay_of(campaign)

    def toolbox(self, campaign: Campaign) -> Panel:
        context = {"armies_to_copy": editor.armies_to_copy(campaign)}
        return Panel("provinces/wizard/_tools.html", context)

    def province_panel(self, campaign: Campaign, province: Province) -> Panel:
        armies = editor.armies_of(campaign).filter(province=province)
        context = {
            "campaign": campaign,
            "province": province,
            "armies": armies,
            "army_route": self.army_route,
        }
        return Panel("provinces/wizard/_province_armies.html", context)


class PointsWizard(ProvinceWizard):
    """A war in points has no lists, and asks about the club's own game instead."""

    named_after = "banners"
    own_steps = (MAP, FORCES, WORDS)
    idle_settings = ("accept_proposals",)
    army_route = "provinces:edit_force"

    def prepare(self, campaign: Campaign) -> None:
        """It needs no ready races or unit lists."""
