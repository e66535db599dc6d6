"""Army rows are the one piece of a page that `{% cache %}` keeps."""

from datetime import UTC, datetime

import pytest
from django.core.cache import caches

from accounts.models import User
from tests.support.war import attack, make_war, move

MOMENT = datetime(2026, 3, 6, 15, tzinfo=UTC)


@pytest.fixture
def cast(db, time_machine, client_of):
    """Red's army has an order, and its row is in the cache."""
    time_machine.move_to(MOMENT)
    caches["template_fragments"].clear()
    cast = make_war()
    order = {"turn": cast.campaign.turn.key, "order": "attack:d"}
    client_of(cast.player).post(cast.campaign.url("provinces:order", "r1"), order)
    assert "Fri, 6 Mar, 15:00 UTC" in rows(client_of, cast.player)
    return cast


def home(client_of, seat):
    return client_of(seat).get(seat.campaign.url("turns:home"))


def rows(client_of, seat):
    return home(client_of, seat).text.partition('<ul class="sheet-rows">')[2].partition("</ul>")[0]


def test_a_row_is_drawn_once(cast, client_of):
    def is_drawn():
        drawn = home(client_of, cast.player).templates
        return any(str(template.name).endswith("/_army_row.html") for template in drawn)

    assert not is_drawn()
    caches["template_fragments"].clear()
    assert is_drawn()


def test_another_side_gets_its_own(cast, client_of):
    assert "Attack" in rows(client_of, cast.player)
    theirs = rows(client_of, cast.enemy)
    assert "Give an order" in theirs
    assert "Attack" not in theirs


def test_a_row_follows_its_army_and_the_phase(cast, client_of):
    army = cast.campaign.url("provinces:rename", "r1")
    client_of(cast.player).post(army, {"turn": cast.campaign.turn.key, "name": "<Host>"})
    assert "&lt;Host&gt;" in rows(client_of, cast.player)
    assert "Give an order" in rows(client_of, cast.enemy)
    move(cast, red={"r1": attack("d")})
    assert "Give an order" not in rows(client_of, cast.enemy)


def test_each_zone_year_and_language_has_its_own(cast, client_of, time_machine):
    reader = User.objects.filter(pk=cast.player.user_id)
    reader.update(time_zone="Europe/Moscow")
    assert "Fri, 6 Mar, 18:00 MSK" in rows(client_of, cast.player)
    time_machine.move_to(MOMENT.replace(year=2027))
    assert "Fri, 6 Mar 2026, 18:00 MSK" in rows(client_of, cast.player)
    reader.update(language="ru")
    assert "6 мар" in rows(client_of, cast.player)
