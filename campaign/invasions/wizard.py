"""An invasion league's part of the set-up: the map step, and who starts with what land."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from campaign.core.models import Campaign
from campaign.invasions.actions.files import copy_battlefields
from campaign.invasions.house_rules import rules_of
from campaign.invasions.league import RULESET
from campaign.invasions.pieces import of_invasions
from campaign.readers.maps.draft import MapDraft, ProvinceDraft
from campaign.setup.losses import Piece
from campaign.setup.wizards import MAP, WORDS, MapWizard, Shortcut, Wizard


class InvasionWizard(MapWizard):
    key = RULESET
    order = 20
    length_rules = ("ends_on", "score_to_win")
    province_fields = ("name", "owner", "terrain", "score", "note", "fort", "capital")
    shortcut = Shortcut(route="invasions:quick_start", label=_("One invasion, with no map"))

    def __init__(self, *, has_claims: bool = False) -> None:
        self.has_claims = has_claims

    def variant_for(self, campaign: Campaign) -> Wizard:
        house = rules_of(campaign)
        variant = SeriesWizard if house.ladder.series else InvasionWizard
        return variant(has_claims=bool(house.claims_a_week))

    def carry_over(self, old: Campaign, new: Campaign) -> None:
        copy_battlefields(old, new)

    def closed_land(self, campaign: Campaign) -> Collection[str]:
        return set(campaign.invasions.running().values_list("province", flat=True))

    def pieces(self, campaign: Campaign) -> Iterable[Piece]:
        return of_invasions(campaign)

    def deal_land(self, draft: MapDraft, sides: Sequence[str]) -> MapDraft:
        """A league cannot invade free land, so it has none unless wins claim it."""
        dealt = super().deal_land(draft, sides)
        return dealt if self.has_claims else share_out(dealt)


class SeriesWizard(InvasionWizard):
    """A series is played in any game, so the master is asked which."""

    named_after = "conquest"
    own_steps = (MAP, WORDS)


def share_out(draft: MapDraft) -> MapDraft:
    """The sides take the free land a province each at a time, outwards from what they hold."""
    provinces = dict(draft.provinces)
    frontiers: dict[str, deque[str]] = defaultdict(deque)
    for province in draft.provinces.values():
        if province.owner:
            frontiers[province.owner].extend(province.borders)
    while any(frontiers.values()):
        for side, frontier in frontiers.items():
            while frontier and provinces[frontier[0]].owner:
                frontier.popleft()
            if frontier:
                key = frontier.popleft()
                provinces[key] = replace(provinces[key], owner=side)
                frontier.extend(provinces[key].borders)
    _even_out(provinces, [key for key, old in draft.provinces.items() if old.owner is None])
    return replace(draft, provinces=provinces)


def _even_out(provinces: dict[str, ProvinceDraft], movable: Sequence[str]) -> None:
    """A league is ranked by provinces, so a side that was hemmed in takes from its neighbours."""
    owners = {key: province.owner for key, province in provinces.items() if province.owner}
    held = Counter(owners.values())

    def pull(offer: tuple[str, str]) -> int:
        """The more a province is surrounded by its taker, the neater the border stays."""
        around = [owners[other] for other in provinces[offer[0]].borders]
        return around.count(offer[1]) - around.count(owners[offer[0]])

    while offers := [
        (key, owners[other])
        for key in movable
        if key in owners
        for other in provinces[key].borders
        if held[owners[key]] - held[owners[other]] > 1
    ]:
        key, taker = max(offers, key=pull)
        held.update({owners[key]: -1, taker: 1})
        owners[key], provinces[key] = taker, replace(provinces[key], owner=taker)
