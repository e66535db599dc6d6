"""The sequence of play: `move`, then the battles are played and reported, then `close`."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from campaign.rules.dice import Dice
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.events import Event
from campaign.rules.invasion import Status
from campaign.rules.provinces.aftermath import Aftermath
from campaign.rules.provinces.bonuses import set_points_at_table
from campaign.rules.provinces.encounters import Encounters
from campaign.rules.provinces.events import (
    AmbushCalledOff,
    BattleCarried,
    CameIntoOpen,
    IncomePaid,
    SideOut,
    only,
)
from campaign.rules.provinces.forces import carried_battles, closed_provinces, index_forces
from campaign.rules.provinces.gifts import deliver
from campaign.rules.provinces.judging import Judgement, judge
from campaign.rules.provinces.knowledge import learn, news, remember
from campaign.rules.provinces.movement import move_armies
from campaign.rules.provinces.orders import Gift, Orders
from campaign.rules.provinces.outcome import sides_out
from campaign.rules.provinces.pacts import Dealings, renew_pacts
from campaign.rules.provinces.preparation import prepare
from campaign.rules.provinces.refuges import Refuges
from campaign.rules.provinces.reports import ProvinceReport
from campaign.rules.provinces.score import with_games
from campaign.rules.provinces.scouting import scout
from campaign.rules.provinces.state import Battle, ClosedTurn, Side, State, TurnInProgress
from campaign.rules.score import Game


def move(state: State, orders: Mapping[str, Orders], dice: Dice) -> TurnInProgress:
    """Play every side's sheet up to the battles. Whatever is refused becomes an event."""
    events: list[Event] = []
    forces = index_forces(state.armies)
    carried = carried_battles(state, forces)

    closed = closed_provinces(state, forces)
    ready, accepted, gifts = prepare(state, orders, forces, closed, events)
    moves = move_armies(ready, accepted, dice, events)
    field = Encounters(ready, moves, forces, index_forces(moves.armies), events)
    field.resolve(carried)
    if state.world.rules.in_points:
        set_points_at_table(field)
    scouted = scout(field, dice)

    moved = replace(
        ready,
        armies=moves.armies,
        owners=state.owners | field.captures,
        invasions=state.invasions | field.invasions,
        carried=carried,
        memory=learn(remember(state), state.turn, events, scouted),
    )
    return TurnInProgress(
        state=moved,
        scouts=moves.scouts,
        came_from=moves.came_from,
        battles=dict(sorted(field.battles.items())),
        opened_invasions=tuple(field.invasions),
        gifts=gifts,
        events=tuple(events),
    )


def close(
    progress: TurnInProgress,
    reports: Mapping[str, ProvinceReport],
    dice: Dice,
    *,
    carry: Collection[str] = (),
    invasions: Mapping[str, Status] | None = None,
    invasion_refuges: Mapping[tuple[str, str], str] | None = None,
    dealings: Dealings | None = None,
    invasion_games: Iterable[Game] = (),
) -> ClosedTurn:
    """Apply the battles and open the next turn. All mappings are by province.

    A battle with no report must be in `carry`. `invasions` gives each ladder's status, running
    if absent, and `invasion_refuges` the refuge that a side has named, by (province, side).
    `dealings` are the pacts that were signed and denounced during the turn, and
    `invasion_games` those that its invasions played.
    """
    events: list[Event] = []
    state = progress.state
    judgements = _judge_all(progress, reports, carry)
    unplayed = [battle for key, battle in sorted(progress.battles.items()) if key not in reports]
    carried = {b.province: replace(b, carried=True) for b in unplayed if not b.ambusher}
    named = {
        (province, party): half.refuge
        for province, report in reports.items()
        for party, half in report.halves.items()
        if not progress.battles[province].ambusher
    }
    named.update(invasion_refuges or {})
    refuges = Refuges(progress, index_forces(state.armies), named, reports, carried)

    aftermath = Aftermath(refuges, dice, events)
    for province, judgement in judgements.items():
        aftermath.apply_battle(progress.battles[province], reports[province], judgement)
    events.extend(map(_put_off, unplayed))
    aftermath.end_invasions(invasions or {})
    aftermath.ledger.bring_scouts_home(aftermath.owners, refuges)
    games = (Game(progress.battles[key].parties, each.winner) for key, each in judgements.items())

    settled = replace(
        state,
        turn=state.turn + 1,
        owners=aftermath.owners,
        armies=aftermath.ledger.armies(aftermath.owners),
        invasions=aftermath.invasions,
        earned=with_games(state, [*games, *invasion_games]),
        carried=carried,
    )
    settled = _apply_gifts_and_pacts(settled, progress.gifts, dealings or Dealings(), events)
    settled = replace(settled, memory=learn(remember(state), state.turn, events))
    opened = replace(settled, sides=dict(_pay_income(settled, events)), memory=remember(settled))
    events.extend(news(state.memory, opened))
    events.extend(_newly_out(state, opened))
    return ClosedTurn(opened, tuple(events))


def _apply_gifts_and_pacts(
    state: State, gifts: Mapping[str, tuple[Gift, ...]], dealings: Dealings, events: list[Event]
) -> State:
    """P48: gifts arrive, then pacts change, then armies stop hiding where they are now at home."""
    if not (gifts or state.pacts or dealings.signed):
        return state
    state = deliver(state, gifts, events)
    state = replace(state, pacts=renew_pacts(state, dealings, sides_out(state), events))
    armies = dict(state.armies)
    for key, army in state.armies.items():
        if army.hidden and state.allied(army.side, state.owners.get(army.at)):
            armies[key], side = replace(army, hidden=False), army.side
            events.append(
                CameIntoOpen(rule="P11", audience=(side,), side=side, army=key, province=army.at)
            )
    return replace(state, armies=armies)


def _judge_all(
    progress: TurnInProgress, reports: Mapping[str, ProvinceReport], carry: Collection[str]
) -> dict[str, Judgement]:
    if stray := reports.keys() - progress.battles.keys():
        raise RuleError(gettext_noop("There is no battle in %(province)s."), province=min(stray))
    if missing := progress.battles.keys() - reports.keys() - set(carry):
        raise RuleError(
            gettext_noop("The battle in %(province)s has no report."), province=min(missing)
        )
    rules = progress.state.world.rules
    judgements = {key: judge(rules, progress.battles[key], reports[key]) for key in sorted(reports)}
    for province, judgement in judgements.items():
        if judgement.needs_verdict:
            raise RuleError(
                gettext_noop("The battle in %(province)s needs a verdict."), province=province
            )
    return judgements


def _put_off(battle: Battle) -> Event:
    """The event for an unplayed battle: it is carried over, but an ambush lapses."""
    province, audience = battle.province, only(*battle.parties)
    if battle.ambusher is None:
        return BattleCarried(
            rule="carry_over", audience=audience, province=province, parties=battle.parties
        )
    return AmbushCalledOff(
        rule="carry_over",
        audience=only(battle.ambusher) if battle.awaits_commitment else audience,
        side=battle.ambusher,
        province=province,
        party=battle.opponent(battle.ambusher),
        lapsed=True,
    )


def _pay_income(state: State, events: list[Event]) -> Iterator[tuple[str, Side]]:
    """P38: each side, with this turn's income added to its treasury."""
    owned: dict[str, list[str]] = {}
    for province, owner in state.owners.items():
        owned.setdefault(owner, []).append(province)
    out = sides_out(state)
    for key, side in state.sides.items():
        own = owned.get(key, [])
        coins = state.world.income(own, is_out=key in out)
        if coins:
            events.append(
                IncomePaid(
                    rule="P38",
                    audience=(key,),
                    side=key,
                    provinces=len(own),
                    earned=state.world.earnings(own),
                    coins=coins,
                    treasury=side.treasury + coins,
                )
            )
        yield key, replace(side, treasury=side.treasury + coins)


def _newly_out(moved: State, opened: State) -> Iterator[Event]:
    # A side that was in play as this turn opened saw something then.
    for side in sides_out(opened):
        memory = opened.memory[side].owners.values()
        if any(sighting.turn == moved.turn for sighting in memory):
            yield SideOut(rule="P41", audience=None, side=side)
