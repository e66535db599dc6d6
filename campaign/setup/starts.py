"""Starting land for the sides, on a map from any source."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from campaign.readers.maps.draft import MapDraft, ProvinceDraft
from campaign.readers.maps.generator.assemble import CAPITAL_INCOME, HOME_INCOME, INCOMES
from campaign.readers.maps.generator.mesh import steps_from
from campaign.readers.maps.generator.starts import choose_realms


def deal(draft: MapDraft, sides: Sequence[str]) -> MapDraft:
    """Take all land back, and give each side as much, far from the others."""
    provinces = {key: _free(province) for key, province in draft.provinces.items()}
    keys, graph = _graph(draft)
    if sides and len(keys) >= len(sides):
        mainland = list(steps_from([max(graph, key=lambda cell: len(graph[cell]))], graph))
        if len(mainland) >= len(sides):
            reachable = {cell: graph[cell] for cell in mainland}
            realms = choose_realms(Random(len(keys)), reachable, mainland, len(sides))
            for side, realm in zip(sides, realms, strict=True):
                _grant(provinces, side, [keys[cell] for cell in realm])
    return replace(draft, provinces=provinces)


def admit(draft: MapDraft, side: str, occupied: Collection[str] = ()) -> MapDraft:
    """Give a newcomer free land, as far from the others as can be and no more than they hold."""
    keys, graph = _graph(draft)
    owners = [draft.provinces[key].owner for key in keys]
    free = {cell for cell in graph if owners[cell] is None and keys[cell] not in occupied}
    farthest = remotest(draft, occupied)
    if farthest is None:
        return draft
    capital = keys.index(farthest)
    share = min((owners.count(owner) for owner in set(owners) if owner), default=1)
    open_land = {cell: [n for n in graph[cell] if n in free] for cell in free}
    provinces = dict(draft.provinces)
    _grant(provinces, side, [keys[cell] for cell in steps_from([capital], open_land)][:share])
    return replace(draft, provinces=provinces)


def remotest(draft: MapDraft, occupied: Collection[str] = ()) -> str | None:
    """The free province that is farthest from every side's land."""
    keys, graph = _graph(draft)
    owned = [cell for cell in graph if draft.provinces[keys[cell]].owner]
    distance, taken = steps_from(owned, graph), set(owned)
    free = [cell for cell in graph if cell not in taken and keys[cell] not in occupied]
    if not free:
        return None
    return keys[max(free, key=lambda cell: (distance.get(cell, 0), len(graph[cell])))]


def _graph(draft: MapDraft) -> tuple[list[str], dict[int, list[int]]]:
    cells = {key: cell for cell, key in enumerate(draft.provinces)}
    graph = {cells[key]: [cells[n] for n in p.borders] for key, p in draft.provinces.items()}
    return list(cells), graph


def _free(province: ProvinceDraft) -> ProvinceDraft:
    if province.owner is None and not province.capital:
        return province
    fort = province.fort and not province.capital
    income = INCOMES[province.terrain]
    return replace(province, owner=None, capital=False, fort=fort, income=income)


def _grant(provinces: dict[str, ProvinceDraft], side: str, realm: Sequence[str]) -> None:
    for key in realm:
        is_capital = key == realm[0]
        income = CAPITAL_INCOME if is_capital else HOME_INCOME
        provinces[key] = replace(
            provinces[key], owner=side, income=income, fort=is_capital, capital=is_capital
        )
