"""Every form that changes shared state is sent stale. It must refuse, and keep what was typed.

A new route fails here until it has a case, or is listed in `overwrites_nothing` with its reason.
"""

from datetime import timedelta
from functools import cache, partial

import pytest
from allauth.account.models import EmailAddress
from django.test import override_settings
from django.urls import resolve, reverse
from django.utils import timezone

from accounts.models import SitePolicy
from campaign.battles.actions import meeting
from campaign.core.admin import CampaignAdmin, ReadOnlyAdmin
from campaign.core.models import Campaign
from campaign.diplomacy.actions import binding, offering, relaying
from campaign.grid.actions import cards, squads
from campaign.grid.forms.order import NO_ACTION
from campaign.history.actions import amending
from campaign.invasions.actions import choosing
from campaign.map.models import OwnWords
from campaign.notifications.models import Channel
from campaign.people.actions import members
from campaign.provinces.models import HeroName
from campaign.provinces.orders import actions as orders
from campaign.turns.actions import mastering
from tests.access.overwrites_nothing import REASONS
from tests.access.routes import all_routes
from tests.access.stale import Case, faults_of
from tests.grid import field
from tests.history.play import half, pass_turns, win_dale
from tests.invasions import play
from tests.support import war
from tests.support.cast import make_user, seat_again
from tests.support.points import in_points

WHY = {"reason": "Typed with care"}
SCENES = {}


def scene(*routes):
    """Names the routes that a scene's cases cover. The scene is held to it."""

    def register(build):
        SCENES[build] = set(routes)
        return build

    return register


def in_days(days):
    return f"{timezone.now() + timedelta(days=days):%Y-%m-%dT%H:%M}"


def update(row, **values):
    return partial(type(row)._base_manager.filter(pk=row.pk).update, **values)


@scene(
    *(
        f"provinces:{name}"
        for name in ["order", "rename", "regroup", "split", "merge", "recruit", "undo", "ready"]
    )
)
def an_order_sheet(cast):
    url, player, turn = cast.campaign.url, cast.player, cast.campaign.turn
    regiments = {"r1a": ("spear", 40), "r1b": ("captain", 1), "r1c": ("spear", 20)}
    war.place(cast, r1=war.army("red", "b", **regiments))
    army, next_turn = url("provinces:army", "r1"), partial(pass_turns, cast)
    thinned = partial(
        war.place, cast, r1=war.army("red", "b", **regiments | {"r1a": ("spear", 30)})
    )
    attack = {"order": "attack:d"}
    yield Case(player, url("provinces:order", "r1"), {"order": "attack:c"}, {}, attack, army)
    yield Case(
        player, url("provinces:rename", "r1"), {"name": "Theirs"}, {"name": "Mine"}, page=army
    )
    for act, panel, typed in (
        ("regroup", "regrouping", {"regiments": "r1a"}),
        ("split", "splitting", {"regiment": "r1a", "figures": 5}),
        ("merge", "merging", {"regiments": ["r1a", "r1c"]}),
    ):
        page = url(f"provinces:{panel}", "r1")
        yield Case(player, url(f"provinces:{act}", "r1"), thinned, typed, page=page)
    recruits = {"unit": "spear", "figures": 2}
    yield Case(
        player, url("provinces:recruit"), next_turn, recruits, page=url("provinces:recruiting")
    )
    yield Case(player, url("provinces:ready"), next_turn, {}, {"ready": "on"}, url("turns:home"))
    line = orders.give_order(player, turn.key, "r1", war.attack("d")).draft.entries[-1]
    button = {"turn": turn.key, "revision": line.revision}
    redone = partial(
        orders.give_order, cast.teammate, turn.key, "r1", war.attack("c"), line.revision
    )
    yield Case(player, url("provinces:undo"), redone, pressed=button, is_bare=True)


@scene("orders:commanders")
def commanders(cast):
    given = update(cast.campaign.armies.get(key="r1"), commander=cast.teammate)
    yield Case(cast.player, cast.campaign.url("orders:commanders", "red"), given)


@scene(
    *(f"diplomacy:{name}" for name in ["answer", "denounce", "decree", "annul", "retract"]),
    *("provinces:give", "setup:teams"),
)
def pacts(cast):
    url, master, next_turn = cast.campaign.url, cast.master, partial(pass_turns, cast)
    red, blue = cast.player.side, cast.enemy.side
    gift = {"coins": 5, "to": "blue"}
    yield Case(cast.player, url("provinces:give"), next_turn, gift, page=url("provinces:giving"))
    letter = offering.offer(cast.enemy, red, "truce")
    relaying.pass_on(master, [letter.key])
    accept, page = {"answer": "accept"}, url("diplomacy:pacts")
    yield Case(cast.player, url("diplomacy:answer", letter.key), next_turn, {}, accept, page)
    terms = WHY | {"side": "red", "other": "blue", "kind": "truce"}
    yield Case(master, url("diplomacy:decree"), {"kind": "alliance"}, terms)
    binding.decree(master, red, blue, kind="alliance", **WHY)
    anew = partial(binding.decree, master, red, blue, kind="truce", **WHY)
    for route in ("diplomacy:annul", "diplomacy:retract"):
        yield Case(master, url(route) + "?side=red&side=blue", anew, WHY)
    next_turn()
    yield Case(cast.player, url("diplomacy:denounce") + "?side=blue", next_turn)
    Campaign.objects.filter(pk=cast.campaign.pk).update(status="setup")
    team = {"team-red": "1", "team-blue": "1"}
    yield Case(master, url("setup:teams"), {"team-blue": "", "team-green": "1"}, team)


@scene("provinces:name_hero")
def a_heros_name(cast):
    url, page = (cast.campaign.url(f"provinces:{name}", "r1") for name in ("name_hero", "army"))
    yield Case(cast.player, url, {"name": "Theirs"}, {"name": "Mine"}, page=page)


@scene("provinces:forces", "provinces:edit_force", "provinces:retreat")
def a_war_in_points(cast):
    cast = in_points(cast)
    url, master = cast.campaign.url, cast.master
    poorer = update(cast.enemy.side.realm, treasury=7)
    yield Case(master, url("provinces:forces"), poorer, WHY | {"realm-red-treasury": 5})
    army = url("provinces:edit_force") + "?army=b1"
    yield Case(master, army, WHY | {"points": 5}, WHY | {"name": "Mine"})
    battle = war.fight(cast)
    stay, withdraw = {"after_draw": "stay"}, {"after_draw": "withdraw"}
    page = battle.get_absolute_url()
    yield Case(cast.player, url("provinces:retreat", battle.key), withdraw, pressed=stay, page=page)


@scene("battles:send_list")
def an_army_list(cast):
    url = cast.campaign.url("battles:send_list", war.fight(cast).key)
    yield Case(cast.player, url, {"text": "Bows (90 pts)"}, {"text": "Pikes (100 pts)"})


@scene("notifications:group_topics")
def a_group(cast):
    group = Channel.objects.create(campaign=cast.campaign, kind="discord", language="en")
    yield Case(cast.master, group.topics_url, {"topics": ["gazette"]}, {"language": "ru"})


@scene("gazette:settings", "gazette:words", "gazette:award")
def the_gazette(cast):
    url, master = cast.campaign.url, cast.master
    yield Case(master, url("gazette:settings"), {"map_delay": 9}, {"how_to_join": "Write to us"})
    yield Case(master, url("gazette:words", 1), {"words": "Theirs"}, {"words": "Mine"})
    yield Case(master, url("gazette:award"), {"points": 1}, WHY | {"to": "side-red", "points": 2})


@scene(
    *("turns:resolve", "turns:extend", "turns:pause", "turns:resume", "turns:end"),
    *("history:roll_back", "people:seat", "people:remove", "people:replace"),
    *("people:password_link", "people:bench"),
)
def the_desk(cast):
    url, master, seat = cast.campaign.url, cast.master, cast.teammate
    other = {"reason": "Another master's"}
    for route in ("turns:resolve", "history:roll_back"):
        yield Case(master, url(route), partial(pass_turns, cast), WHY)
    yield Case(master, url("turns:extend"), {"until": in_days(8)}, WHY | {"until": in_days(9)})
    for route in ("turns:pause", "turns:end"):
        yield Case(master, url(route), other, WHY)
    yield Case(master, url("people:bench", seat.key), other, WHY)
    moved = partial(members.change, master, seat, "player", cast.enemy.side)
    yield Case(master, url("people:seat", seat.key), moved, WHY | {"role": "spectator"})
    for route in ("people:remove", "people:replace", "people:password_link"):
        yield Case(master, url(route, seat.key), moved, WHY)
    mastering.pause(master, "To resume it")
    yield Case(master, url("turns:resume"), other, WHY)


@scene(
    *("setup:sides", "setup:schedule", "setup:house_rules", "setup:province", "setup:words"),
    *("provinces:units", "provinces:unit_list", "provinces:edit_army"),
    *("provinces:import_units", "provinces:import_roster"),
)
def the_set_up(cast):
    campaign, master = cast.campaign, cast.master
    url, spear = campaign.url, campaign.units.get(key="spear")
    dale, troops = campaign.provinces.get(key="d"), campaign.armies.get(key="b1").regiments.get()
    dearer, thinned = update(spear, cost=11), update(troops, count=7)
    yield Case(master, url("setup:sides"), update(cast.enemy.side, name="Theirs"), WHY)
    yield Case(master, url("setup:schedule"), update(campaign, time_zone="Asia/Omsk"), WHY)
    yield Case(
        master,
        url("setup:house_rules"),
        update(campaign, name="Theirs"),
        WHY | {"campaign-name": "Mine"},
    )
    yield Case(
        master, url("setup:province") + "?key=d", update(dale, income=7), {"name": "Mine"}, WHY
    )
    yield Case(master, url("setup:words"), WHY | {"game": "Theirs"}, WHY | {"briefing": "Mine"})
    yield Case(master, url("provinces:units"), update(cast.enemy.side.realm, treasury=7), WHY)
    yield Case(master, url("provinces:unit_list") + "?race=men", dearer, WHY | {"name": "Mine"})
    yield Case(master, url("provinces:edit_army") + "?army=b1", thinned, WHY | {"name": "Mine"})
    for route, table, meanwhile in (
        ("import_units", "Race,Name,Kind,Cost\nMen,Spearmen,warrior,12", dearer),
        ("import_roster", "Side,Province,Unit,Count\nReds,Ashford,Spearmen,20", thinned),
    ):
        yield Case(master, url(f"provinces:{route}"), meanwhile, WHY, asking={"cells": table})


@scene(
    *(
        f"battles:{name}"
        for name in ["report", "confirm", "dispute", "ruling", "approve", "enter_report"]
    ),
    *(f"battles:{name}" for name in ["reassign", "extend", "roll_dice", "carry_over", "hand_over"]),
    *("battles:propose_meeting", "battles:answer_meeting", "provinces:wounded"),
    "battles:fill_in",
)
def a_battle(cast):
    battle, master, player = war.fight(cast), cast.master, cast.player

    def url(name, *more):
        return cast.campaign.url(f"battles:{name}", battle.key, *more)

    def propose(days):
        meeting.propose(cast.enemy, battle, timezone.now() + timedelta(days=days), "Their club")

    reports = partial(war.report, cast.enemy, battle, b1a=25)
    both = [cast.player.pk, cast.teammate.pk]
    yield Case(master, url("reassign", 0), {"players": both}, WHY | {"players": both[1]})
    yield Case(master, url("extend"), {"until": in_days(18)}, WHY | {"until": in_days(19)})
    yield Case(master, url("roll_dice"), reports, WHY)
    yield Case(master, url("carry_over"), reports, WHY)
    yield Case(player, url("hand_over"), {"name": "Theirs"}, {"name": "Mine"})
    yield Case(
        player, url("propose_meeting"), partial(propose, 2), {"at": in_days(1), "place": "Mine"}
    )
    wounded = cast.campaign.url("provinces:wounded", battle.key)
    number = f"wounded-{war.rules.new_key('r1a')}"
    yield Case(master, wounded, {number: 2}, WHY | {number: 1})
    propose(1)
    yield Case(player, url("answer_meeting"), partial(propose, 2), page=url("battle"))

    war.report(player, battle, r1a=2)
    update(cast.campaign, rulings_wait_days=7)()
    update(battle, fill_from=timezone.now())()
    yield Case(player, url("fill_in"), partial(war.report, player, battle, r1a=5), {})
    reports()
    battle.party("red").players.add(cast.teammate)
    corrects = partial(war.report, cast.teammate, battle, r1a=3)
    yield Case(player, url("report"), corrects, {"story": "Mine"})
    yield Case(cast.enemy, url("confirm"), corrects, page=url("battle"))
    yield Case(cast.enemy, url("dispute"), corrects, {"objection": "Mine"}, page=url("battle"))
    yield Case(master, url("enter_report", 0), corrects, WHY | {"story": "Mine"})
    yield Case(master, url("ruling"), corrects, WHY | {"result": 0})
    yield Case(master, url("approve"), corrects, pressed=WHY, page=url("ruling"))


@scene(*(f"history:amend{name}" for name in ("", "_report", "_verdict", "_discard")))
def an_amendment(cast):
    battle, master = win_dale(cast), cast.master

    def url(name="", *more):
        return cast.campaign.url(f"history:amend{name}", battle.key, *more)

    def draft(fallen):
        amending.draft_report(master, battle.party("red"), half(r1a=fallen))

    draft(1)
    redrafts = partial(draft, 0)
    yield Case(master, url(), redrafts, WHY)
    yield Case(master, url("_report", 0), redrafts, {"after_draw": "withdraw"})
    yield Case(master, url("_verdict"), redrafts, {"result": 1}, page=url())
    yield Case(master, url("_discard"), redrafts, page=url())


@scene(
    *(f"invasions:{name}" for name in ["pick_map", "counterattack", "give_up", "edit_battlefield"]),
    *(f"invasions:{name}" for name in ["garrisons", "accept_garrisons", "settle_garrisons"]),
    *(f"invasions:{name}" for name in ["open", "undo", "extend", "end", "terms"]),
    *("admin:invasions_battlefield_change", "admin:invasions_battlefield_delete"),
)
def an_invasion(cast):
    cast = seat_again(cast, play.make_campaign())
    mastering.start(cast.master)
    duel, master, red, blue = play.open_duel(cast), cast.master, cast.player, cast.enemy
    tracker, ground = duel.invasion.get_absolute_url(), cast.campaign.battlefields.last()

    def url(name):
        return duel.invasion.url(f"invasions:{name}")

    def propose(*stages):
        choosing.propose_garrisons(red, duel.invasion, stages)

    picker = duel.seat(duel.invasion.position.movers[0])
    yield Case(picker, url("pick_map"), duel.pick, pressed={"battlefield": ground.key})
    yield Case(red, url("give_up"), duel.pick, page=tracker)
    yield Case(master, url("extend"), {"until": in_days(8)}, WHY | {"until": in_days(9)})
    yield Case(master, url("terms"), {"battle_days": 3}, WHY | {"max_repeats": 4})
    opened = {"invader": "blue", "defender": "red", "place": "Southmark"}
    yield Case(master, cast.campaign.url("invasions:open"), {}, opened)
    edit = cast.campaign.url("invasions:edit_battlefield", ground.key)
    yield Case(master, edit, {"name": "Theirs"}, {"name": "Mine"})
    yield from in_admin(master, ground, name="Theirs", deletes=True)

    propose(1, 2, 3)
    changes_his_mind, mine = partial(propose, 9, 7, 4), {"garrisons": ["1", "3", "8"]}
    yield Case(blue, url("accept_garrisons"), changes_his_mind, page=tracker)
    yield Case(blue, url("garrisons"), changes_his_mind, mine)
    yield Case(master, url("settle_garrisons"), changes_his_mind, WHY | mine)

    duel.fight("invader", "time")
    yield Case(blue, url("counterattack"), {"declare": ""}, page=tracker)
    duel.prepare()
    for route in ("undo", "end"):
        yield Case(master, url(route), partial(duel.report, "invader"), WHY)


@scene("invasions:refuge")
def an_invasion_in_a_war(cast):
    cast.campaign.provinces.filter(key="f").update(owner=cast.enemy.side)
    cast.campaign.provinces.filter(key="d").update(invasion=True)
    war.place(cast, r1=war.army("red", "b", r1a=("spear", 40)))
    war.move(cast, red={"r1": war.attack("d")})
    invasion = cast.campaign.invasions.get()
    url, tracker = invasion.url("invasions:refuge"), invasion.get_absolute_url()
    yield Case(cast.enemy, url, {"province": "f"}, {"province": "e"}, page=tracker)


@scene(
    *(
        f"grid:{name}"
        for name in ["order", "ready", "result", "appoint", "squad", "remove", "revoke_card"]
    ),
    *(f"grid:{name}" for name in ["paint", "fort", "clear_fort", "resize"]),
    *(
        f"admin:grid_{name}"
        for name in ["board_change", "fort_change", "fort_delete", "squad_change"]
    ),
)
def a_grid(cast):
    cast = field.start(seat_again(cast, field.new_campaign()))
    url, master, hunters = cast.campaign.url, cast.master, field.row(cast, "hunters")
    home, review, slug = (
        f"{url('turns:home')}?squad=hunters",
        url("grid:review"),
        hunters.slug,
    )
    yield Case(
        cast.player, url("grid:order", slug), {"deed": NO_ACTION}, {}, {"deed": "rest"}, home
    )
    yield Case(
        cast.player, url("grid:ready"), partial(field.resolve, cast), {}, {"ready": "on"}, home
    )
    console, page = f"{url('grid:console')}?squad=hunters", url("grid:squad", slug)
    yield Case(
        master, url("grid:appoint", slug), {"rank": "major"}, {}, {"rank": "sergeant"}, console
    )
    reinforced = partial(squads.reinforce, master, hunters, soldiers=1, virtual=0)
    yield Case(master, page, reinforced, {"name": "Mine"})
    yield Case(master, url("grid:remove", slug), reinforced, page=page)
    yield Case(master, url("grid:resize"), {"width": 9}, {"height": 9}, page=review)
    painted = {"tool": "hills", "cell": "D6"}
    yield Case(master, url("grid:paint"), {"tool": "marsh"}, painted, page=review)
    fort = cast.campaign.grid_forts.get()
    yield Case(master, url("grid:fort", "B1"), {"name": "Theirs"}, WHY | {"name": "Mine"})
    yield Case(master, url("grid:clear_fort", "B1"), update(fort, owner=None), WHY)
    yield from in_admin(master, cast.campaign.grid_board, width=9)
    yield from in_admin(master, fort, name="Theirs", deletes=True)
    yield from in_admin(master, hunters, name="Theirs")
    cards.issue(master, hunters)
    reissued = update(field.row(cast, "hunters").card, token="another")
    yield Case(master, url("grid:revoke_card", slug), reissued, page=url("grid:cards"))
    cast.campaign.refresh_from_db()  # It may name a turn that a case has opened and undone.
    battle = field.fight(cast)
    result = url("grid:result", battle.key)
    yield Case(master, result, {"winner": "0"}, {}, {"winner": "1"}, url("grid:console"))


def in_admin(who, row, deletes=False, typed=None, **theirs):
    for page in ("change", "delete") if deletes else ("change",):
        url = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}", args=[row.pk])
        yield Case(who, url, update(row, **theirs), typed or {"edit_reason": "Typed with care"})


@scene(
    *(f"admin:core_{name}_change" for name in ("campaign", "side", "membership")),
    *(f"admin:map_{name}_change" for name in ("province", "army", "race", "unit", "realm")),
    *(f"admin:map_{name}_delete" for name in ("province", "army", "race", "unit")),
    *("admin:accounts_user_change", "admin:accounts_sitepolicy_change"),
    *("admin:account_emailaddress_change", "admin:map_ownwords_change"),
    *("admin:provinces_heroname_change", "admin:provinces_heroname_delete"),
)
def admin(cast):
    campaign, master = cast.campaign, cast.master
    for row in (campaign, cast.enemy.side):
        yield from in_admin(master, row, name="Theirs")
    yield from in_admin(master, cast.teammate, side=cast.enemy.side)
    yield from in_admin(master, cast.enemy.side.realm, treasury=7)
    yield from in_admin(master, OwnWords.objects.create(campaign=campaign), game="Theirs")
    hero = HeroName.objects.create(turn=campaign.turn, side=cast.player.side, regiment="r1b")
    yield from in_admin(master, hero, name="Theirs", deletes=True)
    update(campaign, status="setup")()  # After the start, most of these cannot be deleted.
    race = campaign.races.create(name="Elves")
    for row in (campaign.provinces.get(key="c"), campaign.armies.first(), race):
        yield from in_admin(master, row, name="Theirs", deletes=True)
    yield from in_admin(master, campaign.units.get(key="troll"), cost=7, deletes=True)

    owner, user = make_user("Owner", is_superuser=True), cast.stranger
    policy = SitePolicy.objects.get_or_create()[0]
    address = EmailAddress.objects.create(user=user, email=user.email)
    yield from in_admin(owner, user, typed={"name": "Mine"}, is_active=False)
    yield from in_admin(owner, policy, typed={"sign_up": "invited"}, starters="chosen")
    yield from in_admin(owner, address, typed={"email": "mine@example.org"}, verified=True)


@pytest.mark.walk
@pytest.mark.parametrize("build", SCENES)
@override_settings(MAIL_ENABLED=False)  # or there would be no password links
def test_a_stale_form_is_refused_and_keeps_what_was_typed(build, cast, client_of):
    client_of, faults, sent = cache(client_of), [], set()
    for case in build(cast):
        route = resolve(case.url.partition("?")[0]).view_name
        sent.add(route)
        faults += [f"{route}: {fault}" for fault in faults_of(case, client_of(case.who))]
    assert not faults, "\n".join(faults)
    assert sent == SCENES[build]


def is_excused_as_a_kind(route):
    """A person's own sign-in, and those of admin's pages that only show, or only add a row."""
    if route.group == "allauth":
        return True
    if route.model is None:
        return False
    page, model_admin = route.name.rpartition("_")[2], route.view.model_admin
    if page in ("changelist", "history", "add"):
        assert not model_admin.list_editable, "a list that saves must refuse a stale form"
        return True
    if not isinstance(model_admin, CampaignAdmin):
        return False
    return isinstance(model_admin, ReadOnlyAdmin) or (
        page == "delete" and not model_admin.may_delete
    )


def test_every_route_is_sent_stale_or_overwrites_nothing():
    routes = {route.name for route in all_routes() if not is_excused_as_a_kind(route)}
    covered = set().union(*SCENES.values())
    listed = [name for names in REASONS.values() for name in names.split()]
    assert sorted(routes - covered - set(listed)) == [], "give each a case, or a reason"
    assert sorted(set(listed) - (routes - covered)) == [], "these need no reason any more"
