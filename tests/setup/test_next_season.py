from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.db.models import F
from django.utils import timezone

from campaign.core.models import Campaign
from campaign.invasions.house_rules import rules_of
from campaign.map.models import Atlas, OwnWords
from campaign.notifications.models import Notification
from campaign.setup import review, starting_points
from campaign.setup.actions import seasons, starting
from campaign.turns.actions import mastering
from tests.support.deleting import left_after_deleting
from tests.support.wizard import FormReader, Wizard


def people_of(campaign):
    return set(campaign.seats.active().values_list("user", "role", "side__key"))


def land_of(campaign):
    fields = ("key", "name", "terrain", "score", "x", "borders__key", "sea_routes__key")
    return set(campaign.provinces.values_list(*fields))


def test_a_master_takes_the_settings_map_and_people_into_a_new_season(cast, client_of):
    old, client = cast.campaign, client_of(cast.master)
    Campaign.objects.filter(pk=old.pk).update(name="Winter 2026", orders_weekday=4)
    OwnWords.objects.update_or_create(campaign=old, defaults={"game": "Tin Soldiers"})
    old.provinces.update(owner=cast.player.side)
    old.sides.update(forsaken_at=timezone.now())
    mastering.end(cast.master, [cast.player.side], "Over")
    url = old.url("setup:next_season")
    assert url in client.get(old.url("turns:desk")).text

    answer = client.post(url, FormReader(client.get(url).text).values)

    new = Campaign.objects.get(name="Winter 2027")
    assert answer.url == new.url("setup:sides")
    assert (new.is_in_setup, new.orders_weekday, new.own_words.game) == (True, 4, "Tin Soldiers")
    assert (new.rules, people_of(new), land_of(new)) == (old.rules, people_of(old), land_of(old))
    assert set(new.sides.values_list("has_won", "forsaken_at")) == {(False, None)}
    assert all(side.provinces.exists() for side in new.sides.all())
    races = ("key", "realm__race__key")
    assert set(new.sides.values_list(*races)) == set(old.sides.values_list(*races))
    assert Notification.objects.filter(seat__campaign=new, seat__user=cast.player.user).exists()
    assert not old.provinces.exclude(owner=cast.player.side).exists()


@pytest.mark.parametrize("start", starting_points.by_key())
def test_the_next_season_of_any_starting_point_can_start_at_once(begin, start):
    old = begin(start).campaign
    master = old.seats.get()
    starting.start(master)
    new = seasons.start_next(master, "Again", with_people=False)
    for rows in ("sides", "units", "armies", "squads", "grid_forts"):
        assert getattr(new, rows).count() == getattr(old, rows).count(), rows
    held = ("key", "owner__key", "income", "fort", "score")
    assert set(new.provinces.values_list(*held)) == set(old.provinces.values_list(*held))
    assert not any(finding.blocks for finding in review.findings(new))
    starting.start(new.seats.get())


def test_scores_follow_the_capitals_into_a_season_with_more_sides(begin):
    wizard = begin("conquest")
    old = wizard.campaign
    starting.start(old.seats.get())
    old.sides.create(key="late", name="Latecomers")
    new = seasons.start_next(old.seats.get(), "Again", with_people=False)
    worth = new.provinces.values_list("capital", "score")
    assert sorted(worth.all()) == [(False, 1)] * 25 + [(True, 3)] * 5
    Wizard(wizard.client, new).submit("sides", {"add": ""})
    assert sorted(worth.all()) == [(False, 1)] * 24 + [(True, 3)] * 6


def test_a_next_season_keeps_the_masters_own_scores(begin):
    old = begin("conquest").campaign
    old.provinces.update(score=7)
    new = seasons.start_next(old.seats.get(), "Again", with_people=False)
    assert set(new.provinces.values_list("score", flat=True)) == {7}


def test_a_leagues_next_season_is_as_long(begin):
    old = begin("conquest").campaign
    Campaign.objects.update(created_at=F("created_at") - timedelta(days=100))
    new = seasons.start_next(old.seats.get(), "Again", with_people=True)
    assert rules_of(new).ends_on == rules_of(old).ends_on + timedelta(days=100)


def test_the_seasons_share_no_people_or_files_unasked(cast, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    Atlas.objects.get(campaign=cast.campaign).picture.save("map.webp", ContentFile(b"land"))
    new = seasons.start_next(cast.master, "Again", with_people=False)
    assert new.seats.get().user == cast.master.user
    assert len(left_after_deleting(cast.campaign, tmp_path)) == 1
    assert Atlas.objects.get(campaign=new).picture.read() == b"land"
