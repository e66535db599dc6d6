"""What a master should know before the first turn."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.core.models import Campaign
from campaign.core.rulesets import ProblemWithRules
from campaign.map.facts import MapFacts, map_facts_of
from campaign.provinces.storage import read_state
from campaign.rules import provinces as rules
from campaign.rules.provinces.forces import army_value, index_forces

MOST_NAMED = 8


class ProblemWithLists(str):
    """A problem that is mended in the unit lists, not on the map."""


def problems(campaign: Campaign) -> list[str]:
    if not campaign.provinces.exists():
        return [_("The map has no provinces yet.")]
    state, map_facts = read_state(campaign), map_facts_of(campaign)
    sides = dict(campaign.sides.values_list("key", "name"))
    found = [_("A war needs at least two sides.")] if len(sides) < 2 else []
    found += _of_the_map(state, map_facts)
    for key, name in sides.items():
        found += (text % {"side": name} for text in _of_a_side(state, key))
    if not state.world.rules.in_points:
        found += map(ProblemWithLists, _of_the_races(state, map_facts))
    return [*found, *map(ProblemWithRules, _of_the_settings(state))]


def _of_the_map(state: rules.State, map_facts: MapFacts) -> Iterator[str]:
    starts = {*state.owners, *(a.at for a in state.armies.values() if a.side in state.sides)}
    regions = _regions(state.world)
    if stranded := [key for region in regions if starts.isdisjoint(region) for key in region]:
        text = ngettext(
            "No side can reach %(count)s province: %(places)s.",
            "No side can reach %(count)s provinces: %(places)s.",
            len(stranded),
        )
        yield text % {"count": len(stranded), "places": _listed(stranded, map_facts)}
    settled = sorted((region for region in regions if not starts.isdisjoint(region)), key=len)
    for region in settled[:-1]:
        text = _("No border joins these provinces to the rest of the war: %(places)s.")
        yield text % {"places": _listed(region, map_facts)}
    if shared := [key for key, parties in index_forces(state.armies).items() if len(parties) > 1]:
        text = _("Hostile forces start together, and will fight on the first turn: %(places)s.")
        yield text % {"places": _listed(shared, map_facts)}


def _regions(world: rules.World) -> list[list[str]]:
    """The provinces, in groups that borders join."""
    seen: set[str] = set()
    regions = []
    for start in world.provinces:
        if start not in seen:
            seen.add(start)
            regions.append(region := [start])
            for here in region:
                beyond = [key for key in world.provinces[here].borders if key not in seen]
                seen.update(beyond)
                region += beyond
    return regions


def _listed(keys: Sequence[str], map_facts: MapFacts) -> str:
    named = ", ".join(map_facts.province_names[key] for key in keys[:MOST_NAMED])
    more = len(keys) - MOST_NAMED
    return (
        _("%(places)s and %(count)s more") % {"places": named, "count": more} if more > 0 else named
    )


def _of_a_side(state: rules.State, side: str) -> Iterator[str]:
    if side not in state.sides:
        yield _("%(side)s: the side has no race.")
        return
    land = [state.world.provinces[key] for key, owner in state.owners.items() if owner == side]
    armies = [army for army in state.armies.values() if army.side == side]
    if not land:
        yield _("%(side)s: the side owns no province.")
    elif not any(province.fort for province in land):
        yield _("%(side)s: the side has no fort to recruit in.")
    if land and not state.world.rules.minimum_income and not any(p.income for p in land):
        yield _("%(side)s: its provinces pay no income.")
    if not armies:
        yield _("%(side)s: the side has no army.")
    cap = state.world.rules.army_value_cap
    if cap and any(army_value(state.world, army) > cap for army in armies):
        yield _("%(side)s: an army is already worth more than the cap.")


def _of_the_races(state: rules.State, map_facts: MapFacts) -> Iterator[str]:
    for race in sorted({side.race for side in state.sides.values()}):
        kinds = {unit.kind for unit in state.world.units.values() if unit.race == race}
        words = {"race": map_facts.race_names[race]}
        if not kinds:
            yield _("%(race)s: the race has no units to recruit.") % words
        elif rules.UnitKind.WARRIOR not in kinds:
            yield _("%(race)s: the race has no warriors, so it cannot scout.") % words


def _of_the_settings(state: rules.State) -> Iterator[str]:
    goal, owners = state.world.rules.provinces_to_win, list(state.owners.values())
    if goal and goal > len(state.world.provinces):
        yield _("Winning takes more provinces than the map has.")
    elif goal and any(owners.count(side) >= goal for side in state.sides):
        yield _("A side already owns enough provinces to win.")
    house = state.world.rules
    if house.score_to_win and max(rules.scores(state).values(), default=0) >= house.score_to_win:
        yield _("A side already has the score to win.")
    if "attack" not in house.orders:
        yield _("With no Attack on offer, an empty province cannot be taken.")
