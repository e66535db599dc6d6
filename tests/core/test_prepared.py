from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.db import connection

from campaign.core.models import Campaign, Membership, Side
from campaign.core.prepared import only, prepared


@prepared
def seats_of(campaign_id, sides):
    seats = Membership.objects.filter(campaign=campaign_id, side__key__in=sides)
    return seats.select_related("campaign__turn", "side", "user")


@prepared
def keys_named(name):
    return Side.objects.filter(name__contains="%", name=name).values_list("key", flat=True)


def test_rows_come_whole_as_from_the_queryset(cast, django_assert_num_queries):
    opened_at = cast.campaign.turn.opened_at
    with django_assert_num_queries(1):
        (seat,) = seats_of(cast.campaign.pk, ["blue"])
        assert (seat, seat.user, seat.side.key) == (cast.enemy, cast.enemy.user, "blue")
        assert seat.campaign.turn.opened_at == opened_at
        assert seat.campaign.rules == cast.campaign.rules


def test_every_call_asks_the_database_with_its_own_arguments(cast):
    pk = cast.campaign.pk
    assert seats_of(pk, {"red", "blue"}) == [cast.player, cast.teammate, cast.enemy]
    assert seats_of(pk, []) == seats_of(0, ["red"]) == []
    Membership.objects.filter(pk=cast.teammate.pk).update(side=cast.enemy.side)
    assert seats_of(pk, ["red"]) == [cast.player]


@pytest.mark.parametrize("name", ["100%", "%s", "%(a)s'); --", "Ярл %"])
def test_a_text_stays_a_text(cast, name):
    cast.campaign.sides.filter(key="red").update(name=name)
    assert keys_named(name) == ["red"]
    assert keys_named("%") == []


def test_threads_use_their_own_connections(transactional_db):
    campaign = Campaign.objects.create(name="War", ruleset="provinces")
    Side.objects.bulk_create(Side(campaign=campaign, key=n, name=f"{n}%") for n in range(8))

    def ask(number):
        try:
            return {key for _ in range(20) for key in keys_named(f"{number}%")}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(8))) == [{str(number)} for number in range(8)]


@pytest.mark.parametrize("value", [None, datetime(2026, 1, 1, tzinfo=UTC), Side(pk=1), [None]])
def test_only_ids_and_texts_are_taken(db, value):
    with pytest.raises(TypeError, match="ids and texts"):
        keys_named(value)


def test_a_query_that_drops_an_argument_is_refused(db):
    @prepared
    def sides(campaign_id, wants_all):
        return Side.objects.all() if wants_all else Side.objects.filter(campaign=campaign_id)

    with pytest.raises(TypeError, match="each of its arguments"):
        sides(1, 0)


def test_only_raises_as_get_does():
    with pytest.raises(Side.DoesNotExist):
        only([], Side)
