"""Unit lists: what each race can field, and for how much."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from campaign.readers.tables.grids import Value
from campaign.readers.tables.headers import Column
from campaign.readers.tables.table import Record, Source, read_table
from campaign.readers.text import fold
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.provinces.house_rules import UnitKind

_RACE = Column(
    key="race",
    headers="race, раса",
    loose="faction, army, nation, people, species, side, фракция, армия, народ, нация, сторона",
)
_OTHER_COLUMNS = (
    Column(
        key="name",
        headers="name, название, unit name, наименование, имя, название юнита, название отряда",
        loose="unit, units, troop, troops, model, title, юнит, отряд, войска, боец, модель",
    ),
    Column(
        key="kind",
        headers="kind, тип, type, unit type, unit kind, тип юнита, тип войск, тип отряда",
        loose="class, category, role, вид, класс, категория, род войск, роль",
    ),
    Column(
        key="cost",
        headers="cost, стоимость, base cost, unit cost, базовая стоимость",
        loose="points, pts, value, coins, price, очки, монеты, ст ть, цена",
        numeric=True,
    ),
    Column(
        key="price",
        headers="price, цена, recruiting price, recruit price, hire price, variable cost, "
        "цена найма, стоимость найма, переменная стоимость",
        required=False,
        numeric=True,
    ),
)
_KINDS = {
    spelling: UnitKind(kind)
    for kind, spellings in {
        "warrior": "warrior warriors soldier soldiers troop troops воин воины солдат солдаты боец",
        "hero": "hero heroes character characters герой герои героиня персонаж",
        "monster": "monster monsters beast beasts чудовище чудовища монстр монстры",
    }.items()
    for spelling in spellings.split()
}


@dataclass(frozen=True, kw_only=True)
class UnitRow:
    """`price` is None where recruiting costs `cost`."""

    name: str
    race: str
    kind: UnitKind
    cost: int
    price: int | None = None
    has_price_column: bool = field(default=True, compare=False)


def columns(race: str | None, kind: UnitKind | None) -> list[Column]:
    """A race or a kind that is given for the whole table needs no column."""
    given = {"race": race, "kind": kind}
    return [
        replace(column, required=False) if given.get(column.key) else column
        for column in (_RACE, *_OTHER_COLUMNS)
    ]


def unknown_kinds(source: Source, *, race: str | None, kind: UnitKind | None) -> list[str]:
    """The words in the column of kinds that name none of ours, each in its first spelling."""
    words: dict[str, str] = {}
    for record in read_table(source, columns(race, kind)).records:
        word = str(record.value("kind"))
        if record.has("kind") and fold(word) not in _KINDS:
            words.setdefault(fold(word), word)
    return list(words.values())


def read_units(
    source: Source | bytes | str,
    *,
    race: str | None = None,
    kind: UnitKind | None = None,
    meanings: Mapping[str, UnitKind] | None = None,
) -> list[UnitRow]:
    """Read a unit list, or raise `SheetError` with every fault.

    `race` and `kind` stand in for missing ones, and `meanings` gives the kinds of other words.
    """
    table = read_table(source, columns(race, kind))
    kinds = _KINDS | {fold(word): meant for word, meant in (meanings or {}).items()}
    races: dict[str, str] = {}
    first_rows: dict[tuple[str, str], int] = {}
    units = []
    for record in table.records:
        name = record.name("name")
        its_race = race if race and not record.has("race") else record.name("race")
        is_given = kind and not record.has("kind")
        its_kind = kind if is_given else record.read("kind", partial(_kind, kinds))
        cost = record.number("cost", least=0)
        price = record.number("price", least=0) if record.has("price") else None
        if name and its_race:
            its_race = races.setdefault(fold(its_race), its_race)
            _check_unique(record, (its_race, fold(name)), first_rows)
            if its_kind and cost is not None:
                unit = UnitRow(name=name, race=its_race, kind=its_kind, cost=cost, price=price)
                units.append(replace(unit, has_price_column="price" in record.header.positions))
    table.check()
    return units


def _kind(kinds: Mapping[str, UnitKind], value: Value) -> UnitKind:
    if kind := kinds.get(fold(str(value))):
        return kind
    raise RuleError(
        gettext_noop("“%(value)s” is not a kind of unit. Write warrior, hero or monster."),
        value=str(value)[:40],
    )


def _check_unique(record: Record, key: tuple[str, str], rows: dict[tuple[str, str], int]) -> None:
    if key in rows:
        problem = RuleError(
            gettext_noop("This race already has “%(name)s” in row %(row)s."),
            name=record.value("name"),
            row=rows[key],
        )
        record.refuse("name", problem)
    rows.setdefault(key, record.row)
