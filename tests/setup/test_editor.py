import pytest

from campaign.core.knowledge import view_of
from campaign.core.models import MASTERS
from campaign.setup import canvas


@pytest.mark.parametrize(
    ("tool", "values", "field", "expected"),
    [
        ("terrain", {"terrain": "marsh"}, "terrain", "marsh"),
        ("income", {"income": 7}, "income", 7),
        ("mark", {"mark": "invasion"}, "invasion", True),
        ("mark", {"mark": "fort", "erase": "on"}, "fort", False),
        ("owner", {"owner": ""}, "owner", None),
        ("move", {"x": 1, "y": 2}, "y", 2),
    ],
)
def test_a_tool_changes_the_province(wizard, tool, values, field, expected):
    province = wizard.campaign.provinces.filter(capital=True).first()
    assert wizard.tap(tool, province.key, **values).status_code == 200
    province.refresh_from_db()
    assert getattr(province, field) == expected


@pytest.mark.parametrize(
    ("tool", "values"),
    [
        ("terrain", {"terrain": "lava"}),
        ("income", {"income": -1}),
        ("owner", {"owner": "grey"}),
        ("move", {"x": "nan", "y": 1}),
        ("move", {"x": -5, "y": 1}),
        ("border", {"other": "p1", "joined": "true"}),
        ("army", {"army": "nobody"}),
        ("hammer", {}),
    ],
)
def test_a_faulty_tap_is_refused_in_words(wizard, tool, values):
    before = list(wizard.campaign.provinces.values_list())
    answer = wizard.tap(tool, "p1", **values)
    assert answer.status_code == 409
    assert "toast" in answer["HX-Trigger"]
    assert list(wizard.campaign.provinces.values_list()) == before


def test_a_border_between_distant_provinces_is_drawn_as_a_route(wizard):
    one = wizard.campaign.provinces.get(key="p1")
    near = one.borders.exclude(pk__in=one.sea_routes.all()).first()
    far = wizard.campaign.provinces.exclude(borders=one).exclude(pk=one.pk).first()
    wizard.tap("border", "p1", other=near.key, joined="false")
    assert one not in near.borders.all()
    for other in (near, far):
        wizard.tap("border", "p1", other=other.key, joined="true")
    assert one in near.borders.all()
    assert (one in near.sea_routes.all(), one in far.sea_routes.all()) == (False, True)


def test_placed_provinces_join_their_neighbours_but_not_across_one(wizard):
    wizard.campaign.provinces.all().delete()
    for x in (100, 200, 300, 305):
        wizard.tap("place", x=x, y=100, join="on")
    assert [p.borders.count() for p in wizard.campaign.provinces.all()] == [1, 2, 1]


def test_painting_an_owner_does_not_redraw_the_land(wizard, monkeypatch):
    assert "save-province" in wizard.text("editor", "?province=p1")
    monkeypatch.delattr(canvas, "map_facts_of")
    free = wizard.campaign.provinces.filter(owner=None).first()
    answer = wizard.tap("owner", free.key, owner=wizard.campaign.sides.first().key)
    assert 'id="map-realms"' in answer.text


def test_in_a_running_war_an_edit_is_logged_and_reaches_the_views(desk):
    assert desk.tap("owner", "d", owner="red").status_code == 409
    desk.tap("owner", "d", owner="red", reason="A treaty")
    assert view_of(desk.campaign.turn, MASTERS)["owners"]["d"] == "red"
    assert desk.campaign.log.first().reason == "A treaty"
    assert desk.tap("remove", "d", reason="No").status_code == 409


def test_a_stale_province_form_keeps_what_was_typed(wizard):
    form = wizard.form("province", "?key=p1") | {"name": "<b>Tver</b>"}
    wizard.tap("income", "p1", income=1)
    refused = wizard.post("province", form, "?key=p1")
    assert (refused.status_code, "&lt;b&gt;Tver" in refused.text) == (422, True)
    wizard.submit("province", {"name": "Tver"}, "?key=p1")
    assert wizard.campaign.provinces.get(key="p1").name == "Tver"
