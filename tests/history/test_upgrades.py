"""The edges of each upgrade. tests/released loads files that the releases themselves wrote."""

import pytest

from campaign.history.archive import format
from campaign.orders.models import Entry
from campaign.rules import codec, grid
from campaign.rules.errors import RuleError
from tests.grid import field
from tests.history.play import exported, load, packed, unpacked
from tests.support.cast import make_user, seat_cast

REST = codec.dump(grid.Order(grid.Action.REST))


@pytest.fixture
def old_grid(db):
    """A grid in format 1. Red has two orders, one of them the site's, and blue is only ready."""
    content = unpacked(exported(field.start(seat_cast(field.new_campaign())).master))

    def id_of(table, column, value):
        return next(row["id"] for row in content[table] if row[column] == value)

    guard, pikes = (id_of("grid.squad", "key", key) for key in ("guard", "pikes"))
    player, enemy = (id_of("core.membership", "former_name", n) for n in ("Player", "Enemy"))
    blue = id_of("core.side", "key", "blue")
    return content | {
        "voevoda.json": b'{"voevoda": "campaign", "format": 1}',
        "grid.squadorder": [
            {"id": 1, "turn": 1, "squad": guard, "order": REST, "set_by": player},
            {"id": 2, "turn": 1, "squad": pikes, "order": REST},
        ],
        "grid.readiness": [{"id": 1, "turn": 1, "side": blue, "set_by": enemy}],
    }


def test_a_grids_orders_and_ready_come_onto_sheets(old_grid):
    master = load(packed(old_grid), make_user("Loader"))
    turn = master.campaign.turn
    sheets = [(s.side.key, s.is_ready, str(s.ready_by)) for s in turn.sheets.order_by("pk")]
    assert sheets == [("red", False, "None"), ("blue", True, "Enemy")]
    red = turn.sheets.get(side__key="red").entries.all()
    assert [(e.subject, e.data, str(e.author), e.saved_at) for e in red] == [
        ("guard", REST, "Player", turn.opened_at),
        ("pikes", REST, "None", turn.opened_at),
    ]
    assert unpacked(exported(master))["voevoda.json"] == b'{"voevoda": "campaign", "format": 2}'


def test_wrong_rows_of_format_1_are_refused(old_grid):
    user = make_user("Loader")
    for table, change, cause in [
        ("grid.squadorder", {"squad": 99}, "damaged"),
        ("grid.squadorder", {"squad": [1]}, "damaged"),
        ("grid.squadorder", {"turn": 99}, "damaged"),
        ("grid.squadorder", {"set_by": 99}, "“author”"),
        ("grid.squadorder", {"order": "rest"}, "“data”"),
        ("grid.squadorder", {"colour": "red"}, "colour"),
        ("grid.readiness", {"side": 99}, "“side”"),
        ("grid.readiness", {"side": {}}, "damaged"),
        ("grid.readiness", {"colour": "red"}, "colour"),
    ]:
        first, *rest = old_grid[table]
        with pytest.raises(RuleError, match=cause):
            load(packed(old_grid | {table: [first | change, *rest]}), user)
    assert not Entry.objects.exists()


def test_the_upgrade_keeps_to_the_limit_on_rows(old_grid, monkeypatch):
    monkeypatch.setattr(format, "MOST_ROWS", 1)
    with pytest.raises(RuleError, match="more than 1 rows"):
        format.upgrade(old_grid, 1)


def test_format_2_has_no_such_tables(old_grid):
    newer = old_grid | {"voevoda.json": b'{"voevoda": "campaign", "format": 2}'}
    with pytest.raises(RuleError, match=r"grid\.squadorder"):
        load(packed(newer), make_user("Loader"))


def test_a_line_must_be_of_a_kind_that_its_ruleset_has(old_grid):
    user = make_user("Loader")
    content = unpacked(exported(load(packed(old_grid), user)))
    content["orders.entry"][0]["kind"] = "recruit"
    with pytest.raises(RuleError, match=r"orders\.entry, row 1"):
        load(packed(content), user)
