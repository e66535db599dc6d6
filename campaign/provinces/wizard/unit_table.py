"""Unit lists: what each race can field, and for how much."""

from dataclasses import dataclass, field, replace

from campaign.readers.tables.grids import Value
from campaign.readers.tables.headers import Column
from campaign.readers.tables.table import Record, read_table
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


def read_units(source: bytes | str, *, race: str | None = None) -> list[UnitRow]:
    """`race` stands in for a missing or empty race. Raises `SheetError` with every fault."""
    table = read_table(source, (replace(_RACE, required=not race), *_OTHER_COLUMNS))
    races: dict[str, str] = {}
    first_rows: dict[tuple[str, str], int] = {}
    units = []
    for record in table.records:
        name = record.name("name")
        its_race = race if race and not record.has("race") else record.name("race")
        kind = record.read("kind", _kind)
        cost = record.number("cost", least=0)
        price = record.number("price", least=0) if record.has("price") else None
        if name and its_race:
            its_race = races.setdefault(fold(its_race), its_race)
            _check_unique(record, (its_race, fold(name)), first_rows)
            if kind and cost is not None:
                unit = UnitRow(name=name, race=its_race, kind=kind, cost=cost, price=price)
                units.append(replace(unit, has_price_column="price" in record.header.positions))
    table.check()
    return units


def _kind(value: Value) -> UnitKind:
    if kind := _KINDS.get(fold(str(value))):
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
