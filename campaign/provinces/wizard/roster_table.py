"""Rosters: the regiments that stand on the map when a campaign starts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from campaign.readers.tables.headers import Column
from campaign.readers.tables.table import Record, Source, read_table
from campaign.readers.text import fold
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.provinces.checks import MOST_FIGURES

COLUMNS = (
    Column(
        key="side",
        headers="side, сторона",
        loose="faction, team, owner, фракция, команда, владелец",
    ),
    Column(
        key="army",
        headers="army, армия, army name, название армии",
        loose="force, войско",
        required=False,
    ),
    Column(
        key="province",
        headers="province, провинция",
        loose="location, region, territory, place, область, регион, территория, место",
    ),
    Column(
        key="unit",
        headers="unit, юнит, unit name, unit type, тип юнита, тип войск",
        loose="name, regiment, troops, model, название, наименование, отряд, полк, войска",
    ),
    Column(
        key="count",
        headers="count, количество, quantity, qty, кол во, численность",
        loose="number, amount, size, figures, models, число, кол, шт, фигур, фигурки",
        numeric=True,
    ),
    Column(
        key="items",
        headers="items, предметы, magic items, items cost, item cost, артефакты, "
        "магические предметы, стоимость предметов",
        required=False,
        numeric=True,
    ),
)
NEUTRALS = ("neutral", "neutrals", "нейтралы", "нейтрал", "нейтральные", "нейтральные войска")


@dataclass(frozen=True, kw_only=True)
class RosterRow:
    """`side` is None for neutrals, `army` may be empty, and `items` is what the items cost."""

    side: str | None
    army: str
    province: str
    unit: str
    count: int
    items: int = 0


@dataclass(frozen=True, kw_only=True)
class Known:
    """A campaign's names. `units` lists what each side may field, and under None the neutrals."""

    provinces: Collection[str]
    units: Mapping[str | None, Collection[str]]


class _Names:
    """Gives each name one spelling: the campaign's, or else the first in the file."""

    def __init__(self, known: Collection[str] | None) -> None:
        self.closed = known is not None
        self.spellings = {fold(name): name for name in known or ()}

    def read(self, record: Record, key: str) -> str | None:
        name = record.name(key)
        if name is None:
            return None
        if not self.closed or fold(name) in self.spellings:
            return self.spellings.setdefault(fold(name), name)
        record.refuse(key, self._unknown(name, suggest=len(record.table.faults) < 100))
        return None

    def _unknown(self, name: str, *, suggest: bool) -> RuleError:
        if suggest and (close := self._like(fold(name))):
            return RuleError(
                gettext_noop("“%(name)s” is not known here. Did you mean “%(other)s”?"),
                name=name,
                other=self.spellings[close[0]],
            )
        return RuleError(gettext_noop("“%(name)s” is not known here."), name=name)

    def _like(self, name: str) -> list[str]:
        qualified = [known for known in self.spellings if known.startswith(f"{name} (")]
        return qualified or get_close_matches(name, self.spellings, n=1)


def read_roster(source: Source | bytes | str, known: Known | None = None) -> list[RosterRow]:
    """One row for each regiment. Raises `SheetError` with every fault."""
    table = read_table(source, COLUMNS)
    sides = _Names([side for side in known.units if side] if known else None)
    provinces = _Names(known.provinces if known else None)
    units = {side: _Names(names) for side, names in known.units.items()} if known else {}
    armies, any_unit = _Names(None), _Names(None)
    camps: dict[tuple[str | None, str], tuple[str, int]] = {}
    rows = []
    for record in table.records:
        written = fold(str(record.value("side")))
        neutral = written in NEUTRALS and written not in sides.spellings
        side = None if neutral else sides.read(record, "side")
        army = (armies.read(record, "army") if record.has("army") else None) or ""
        province = provinces.read(record, "province")
        unit = (units.get(side, any_unit) if side or neutral else any_unit).read(record, "unit")
        count = record.number("count", least=1, most=MOST_FIGURES)
        items = record.number("items", least=0) if record.has("items") else 0
        if army and province and (side or neutral):
            _check_together(
                record, province, camps.setdefault((side, army), (province, record.row))
            )
        if province and unit and count and items is not None:
            rows.append(
                RosterRow(
                    side=side, army=army, province=province, unit=unit, count=count, items=items
                )
            )
    table.check()
    return rows


def _check_together(record: Record, province: str, camp: tuple[str, int]) -> None:
    if province != camp[0]:
        problem = RuleError(
            gettext_noop("Row %(row)s puts this army in “%(province)s”; it cannot be in both."),
            province=camp[0],
            row=camp[1],
        )
        record.refuse("province", problem)
