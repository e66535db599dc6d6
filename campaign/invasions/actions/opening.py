"""The ways in which an invasion begins (I14, I15)."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.battles.actions import answering
from campaign.core import audit
from campaign.core.locking import acting, require_under_way, wake
from campaign.core.models import Campaign, Membership, Side
from campaign.core.refusals import Refusal
from campaign.invasions import league, news
from campaign.invasions.actions import progress
from campaign.invasions.actions.files import stocked_battlefields
from campaign.invasions.house_rules import HouseRules, rules_of
from campaign.invasions.models import Invasion, Result
from campaign.invasions.position import Position, victor
from campaign.rules import codec
from campaign.rules import invasion as rules
from campaign.rules.invasion import BattleEntry, Mode
from campaign.rules.invasion.events import Fought


def open_invasion(
    master: Membership,
    invader: Side,
    defender: Side,
    place: str,
    terrain: str = "",
    reason: str = "",
) -> Invasion:
    """A master's invasion of a place that is on no map."""
    with acting(master, as_master=True) as campaign:
        _require_a_running_league(campaign)
        if invader == defender or {invader.campaign_id, defender.campaign_id} != {campaign.pk}:
            raise Refusal(_("Choose two different sides of this campaign."))
        league.require_hostile(invader, defender)
        running = campaign.invasions.running().filter(invader=invader, defender=defender)
        if any(each.place.casefold() == place.casefold() for each in running):
            text = _("This invasion of %(place)s is already open.")
            raise Refusal(text % {"place": place})
        invasion = Invasion(invader=invader, defender=defender, place=place, terrain=terrain)
        _log_opening(master, begin(campaign, invasion, rules_of(campaign)), reason)
        return invasion


def open_on_the_map(master: Membership, invader: Side, province: str, reason: str) -> Invasion:
    """A master may send a side against any other side's province, near or far."""
    with acting(master, as_master=True) as campaign:
        _require_a_running_league(campaign)
        invasion = league.invasion_of(campaign, invader, province)
        _log_opening(master, begin(campaign, invasion, rules_of(campaign)), reason)
        return invasion


def declare(seat: Membership, province: str) -> Invasion:
    with acting(seat) as campaign:
        _require_a_running_league(campaign)
        if seat.side is None:
            raise Refusal(_("Only a side's player can declare an invasion."))
        invasion = league.invasion_of(campaign, seat.side, province)
        if province not in {target.key for target in league.targets(campaign, seat.side)}:
            raise Refusal(_("That province does not border on any of yours."))
        begin(campaign, invasion, rules_of(campaign))
        # If the draw has fallen on the challenger, he need not be asked whether he will play.
        for battle in invasion.battles.open().filter(parties__players=seat):
            answering.accept(seat, battle)
        return invasion


def _require_a_running_league(campaign: Campaign) -> None:
    require_under_way(campaign)
    if campaign.ruleset != league.RULESET:
        raise Refusal(_("In this campaign invasions are opened by the armies' attacks."))


def _log_opening(master: Membership, invasion: Invasion, reason: str) -> None:
    template = gettext_noop("Opened the invasion of %(place)s by %(side)s")
    audit.log(master, template, reason, place=invasion.place, side=invasion.invader)


def begin(
    campaign: Campaign, invasion: Invasion, house: HouseRules, battles: Iterable[BattleEntry] = ()
) -> Invasion:
    """Save a new invasion, after any `battles` of a scenario. Call it under the lock.

    In a campaign that has not started, its first step waits for the start.
    """
    now = timezone.now()
    if house.ladder.series is None:
        stocked_battlefields(campaign)
    invasion.campaign, invasion.opened_at, invasion.step_since = campaign, now, now
    invasion.seed = campaign.new_seed(f"invasion/{campaign.invasions.count() + 1}")
    invasion.position = Position(rules.start(house.ladder))
    invasion.choice_hours, invasion.battle_days = house.choice_hours, house.battle_days
    invasion.team_size, invasion.is_public = house.team_size, house.is_public
    invasion.save()
    for battle in battles:
        _add_past_battle(invasion, battle)
    if campaign.is_under_way:
        progress.proceed(invasion, now)
        news.tell_opened(invasion)
        wake(campaign)
    return invasion


def _add_past_battle(invasion: Invasion, battle: BattleEntry) -> None:
    position = invasion.position
    after, events = battle.play(position.ladder)
    result = Result(invasion=invasion, kind=Result.Kind.GIVEN_UP, rule="I11", at=invasion.opened_at)
    if fought := next((event for event in events if isinstance(event, Fought)), None):
        position, winner = replace(position, ladder=fought.before), None
        if role := victor(fought.before, fought.outcome):
            winner = invasion.side(role)
        result.kind, result.rule = Result.Kind.BATTLE, fought.rule
        result.outcome, result.winner = fought.outcome, winner
    result.stored_before, result.stored_after = codec.dump(position), codec.dump(after)
    result.save()
    agreed = position.garrisons_agreed or after.mode == Mode.GARRISON
    invasion.position = replace(position, ladder=after, garrisons_agreed=agreed)
    invasion.save()
