"""A form that works for the right person is sent, word for word, by all the wrong ones."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.diplomacy.actions import writing
from campaign.people.actions import inviting
from campaign.people.forms import HolderForm
from campaign.turns.actions import mastering
from campaign.turns.forms import ExtendForm
from tests.access.test_walk import ask, sign_everyone_in
from tests.grid import field
from tests.invasions import play
from tests.support import war
from tests.support.cast import seat_again

RED, MASTER = {"player", "teammate"}, {"master"}
WHY = {"reason": "Because"}


def orders_phase(cast):
    """Each is a route, its arguments, a form, the table that it writes, and who may send it."""
    turn = {"turn": cast.campaign.turn.key}
    seen = {"seen": mastering.phase_key(cast.campaign.turn), **WHY}
    until = f"{timezone.now() + timedelta(days=9):%Y-%m-%dT%H:%M}"
    later = ExtendForm(cast.campaign.turn).initial | WHY | {"until": until}
    recruits = turn | {"at": "a", "unit": "spear", "figures": 2}
    return cast, [
        ("provinces:order", ["r1"], turn | {"order": "attack:d"}, "orders_entry", RED),
        ("provinces:rename", ["r1"], turn | {"name": "Fools"}, "map_army", RED),
        ("provinces:regroup", ["r1"], turn | {"regiments": "r1b"}, "orders_entry", RED),
        ("provinces:split", ["r1"], turn | {"regiment": "r1a", "figures": 5}, "orders_entry", RED),
        ("provinces:recruit", [], recruits, "orders_entry", RED),
        ("turns:resolve", [], seen, "core_turn", MASTER),
        ("turns:extend", [], later, "core_turn", MASTER),
        ("turns:end", [], WHY, "core_logentry", MASTER),
    ]


def battle_phase(cast):
    battle = war.fight(cast)
    war.report(cast.player, battle, r1a=2)
    war.report(cast.enemy, battle, b1a=25)
    key, seen, both = [battle.key], {"seen": battle.revision}, {"player", "enemy"}
    return cast, [
        ("battles:confirm", key, seen, "battles_party", both),
        ("battles:dispute", key, seen | {"objection": "No"}, "battles_party", both),
        ("battles:approve", key, seen | WHY, "battles_battle", MASTER),
        ("battles:ruling", key, seen | WHY | {"result": 0}, "battles_battle", MASTER),
    ]


def letters_and_seats(cast):
    letter = writing.write_to_sides(cast.player, [cast.enemy.side], "A truce", "Until spring.")
    invitation, seat = inviting.invite(cast.master, "spectator")[0], cast.teammate
    seat.refresh_from_db()
    holder = HolderForm(seat).initial | WHY
    return cast, [
        ("diplomacy:thread", [letter.thread.key], {"body": "Or not."}, "diplomacy_letter", RED),
        ("diplomacy:pass_on", [], {"letter": letter.key}, "diplomacy_letter", MASTER),
        ("people:invite", [], {"role": "master"}, "people_invitation", MASTER),
        ("people:revoke", [invitation.key], {}, "people_invitation", MASTER),
        ("people:seat", [seat.key], holder | {"role": "master"}, "core_logentry", MASTER),
        ("people:remove", [seat.key], holder, "core_logentry", MASTER),
    ]


def an_invasion(cast):
    cast = seat_again(cast, play.make_campaign())
    mastering.start(cast.master)
    invasion = play.open_duel(cast).invasion
    form, sides = {"seen": invasion.step_key}, RED | {"enemy"}
    return cast, [("invasions:give_up", [invasion.key], form, "invasions_result", sides)]


def the_grid(cast):
    cast = field.start(seat_again(cast, field.new_campaign()))
    form, slug = {"turn": cast.campaign.turn.key, "deed": "rest"}, field.row(cast, "hunters").slug
    return cast, [("grid:order", [slug], form, "orders_entry", RED | MASTER)]


@pytest.mark.parametrize(
    "scene", [orders_phase, battle_phase, letters_and_seats, an_invasion, the_grid]
)
@pytest.mark.walk
def test_only_the_right_people_get_a_valid_form_through(scene, cast):
    clients = sign_everyone_in(cast)
    cast, posts = scene(cast)
    rivals = rivals_campaign(cast)
    for route, arguments, form, table, entitled in posts:
        url = cast.campaign.url(route, *arguments)
        got_through = {who for who, each in clients.items() if writes(each, url, form, table)}
        assert got_through == entitled, route
        if arguments or "letter" in form:
            # As a master, he names this campaign's object in his own campaign's address.
            assert not writes(clients["rival"], rivals.url(route, *arguments), form, table), route


def rivals_campaign(cast):
    kind = cast.campaign.ruleset
    campaign = Campaign.objects.create(name="Another", ruleset=kind)
    scenarios = {"provinces": war.SCENARIO, "grid": field.SCENARIO}
    ruleset_of(campaign).load(campaign, scenarios.get(kind, {"ruleset": kind}))
    mastering.start(campaign.seats.create(user=cast.rival.user, role="master"))
    return campaign


def writes(client, url, form, table):
    return any(f'"{table}"' in sql.split("(")[0][:60] for sql in ask(client, "post", url, form)[1])
