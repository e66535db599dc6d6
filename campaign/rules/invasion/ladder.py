"""The ladder's moves (I1–I11), and a series' (I16). Each gives the new ladder and its events."""

from collections.abc import Callable
from dataclasses import replace

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.events import Event
from campaign.rules.invasion import stages
from campaign.rules.invasion.events import CounterattackDeclared, Ended, Fought
from campaign.rules.invasion.house_rules import Rules
from campaign.rules.invasion.stages import Mode, Outcome, Status
from campaign.rules.invasion.state import Ladder

REPEAT_CAP = "max_repeats"  # stands for the rule in events: the cap is a campaign's setting

Step = tuple[Ladder, tuple[Event, ...]]


def start(rules: Rules | None = None) -> Ladder:
    return Ladder(rules or Rules())


def advance(ladder: Ladder, outcome: Outcome | str, *, crossings_taken: bool = True) -> Step:
    _require_running(ladder)
    reported = Outcome(outcome)
    if ladder.is_series:
        return _play_series(ladder, reported)
    counted = Outcome.TIME if reported == Outcome.INVADER and not crossings_taken else reported
    rule, move = _transition(ladder, counted)
    after = move(ladder)
    ended_by = rule
    if (cap := ladder.rules.max_repeats) is not None and after.running and after.repeats > cap:
        after, ended_by = stopped(after, Status.ABANDONED), REPEAT_CAP
    fought = Fought(
        rule=rule, audience=None, reported=reported, outcome=counted, before=ladder, after=after
    )
    return after, (fought,) if after.running else (fought, _ended(after, ended_by))


def _play_series(ladder: Ladder, outcome: Outcome) -> Step:
    is_held = outcome == Outcome.TIME and ladder.rules.series_draw == "defender"
    after = replace(
        ladder,
        invader_wins=ladder.invader_wins + (outcome == Outcome.INVADER),
        defender_wins=ladder.defender_wins + (outcome == Outcome.DEFENDER or is_held),
    )
    if after.invader_wins == ladder.rules.series:
        after = stopped(after, Status.CONQUERED)
    elif after.defender_wins == ladder.rules.series:
        after = stopped(after, Status.EXPELLED)
    fought = Fought(
        rule="I16", audience=None, reported=outcome, outcome=outcome, before=ladder, after=after
    )
    return after, (fought,) if after.running else (fought, _ended(after, "I16"))


def prospects(ladder: Ladder) -> dict[Outcome, Ladder]:
    """Where each outcome of the next battle leads."""
    return {outcome: advance(ladder, outcome)[0] for outcome in Outcome if ladder.running}


def declare_counterattack(ladder: Ladder) -> Step:
    _require_running(ladder)
    if not ladder.may_counterattack:
        raise RuleError(gettext_noop("No counterattack can be declared before this battle."))
    rule = "I7" if ladder.stage == stages.LAST_SCREEN else "I6"
    declared = CounterattackDeclared(rule=rule, audience=None, stage=ladder.stage)
    return replace(ladder, mode=Mode.GENERAL, may_counterattack=False), (declared,)


def agree_garrisons(ladder: Ladder, garrisons: tuple[int, ...]) -> Ladder:
    _require_running(ladder)
    if ladder.mode == Mode.GARRISON:
        raise RuleError(gettext_noop("Garrisons cannot be moved while they are fought for."))
    return replace(ladder, rules=replace(ladder.rules, garrisons=garrisons))


def concede(ladder: Ladder) -> Step:
    return _give_up(ladder, Status.ABANDONED)


def surrender(ladder: Ladder) -> Step:
    return _give_up(ladder, Status.CONQUERED)


def _give_up(ladder: Ladder, status: Status) -> Step:
    _require_running(ladder)
    after = stopped(ladder, status)
    return after, (_ended(after, "I11"),)


def _require_running(ladder: Ladder) -> None:
    if not ladder.running:
        raise RuleError(gettext_noop("The invasion is already over."))


def _ended(ladder: Ladder, rule: str) -> Ended:
    return Ended(rule=rule, audience=None, status=ladder.status, stage=ladder.stage)


def stopped(ladder: Ladder, status: Status) -> Ladder:
    return replace(ladder, status=status, may_counterattack=False)


def _arrive(ladder: Ladder, stage: int, mode: Mode | None = None) -> Ladder:
    return Ladder(ladder.rules, stage=stage, mode=mode or stages.STAGES[stage].mode)


def _press_on(ladder: Ladder) -> Ladder:
    if ladder.stage == stages.CAPITAL:
        return stopped(ladder, Status.CONQUERED)
    return _arrive(ladder, stages.next_stage(ladder.stage))


def _fall_back(ladder: Ladder) -> Ladder:
    if ladder.stage == stages.BORDER:
        return stopped(ladder, Status.EXPELLED)
    return _arrive(ladder, stages.previous_stage(ladder.stage), Mode.RETURN)


def _play_again(ladder: Ladder) -> Ladder:
    return replace(ladder, repeats=ladder.repeats + 1)


def _hold(ladder: Ladder) -> Ladder:
    return replace(
        _play_again(ladder),
        stage=stages.SCREEN_HELD if ladder.stage == stages.SCREEN else ladder.stage,
        may_counterattack=True,
        siege_days=ladder.siege_days + ladder.fortress,
    )


def _hold_last_screen(ladder: Ladder) -> Ladder:
    # Only the first assault after arriving is fought without a counterattack on offer.
    if ladder.may_counterattack:
        return _hold(ladder)
    return replace(_play_again(ladder), mode=Mode.GENERAL)


def _hold_capital(ladder: Ladder) -> Ladder:
    return replace(_play_again(ladder), siege_days=ladder.siege_days + 1)


def _next_garrison(ladder: Ladder) -> Ladder:
    left = [stage for stage in ladder.rules.garrisons if stage < ladder.stage]
    return _arrive(ladder, left[0], Mode.GARRISON) if left else stopped(ladder, Status.EXPELLED)


def _hold_garrison(ladder: Ladder) -> Ladder:
    holds = ladder.holds + 1
    return (
        replace(ladder, holds=holds) if holds < ladder.rules.garrison_holds else _press_on(ladder)
    )


_Move = Callable[[Ladder], Ladder]

# Mode, stage and outcome (None for any), then the rule and the move. The first fitting row wins.
_TRANSITIONS: tuple[tuple[Mode | None, int | None, Outcome | None, str, _Move], ...] = (
    (Mode.GARRISON, None, Outcome.DEFENDER, "I10", _next_garrison),
    (Mode.GARRISON, None, None, "I10", _hold_garrison),
    (None, None, Outcome.INVADER, "I4", _press_on),
    (Mode.ASSAULT, stages.CAPITAL, Outcome.DEFENDER, "I9", _next_garrison),
    (Mode.ASSAULT, stages.CAPITAL, Outcome.TIME, "I9", _hold_capital),
    (Mode.ASSAULT, stages.LAST_SCREEN, Outcome.DEFENDER, "I7", _hold),
    (Mode.ASSAULT, stages.LAST_SCREEN, Outcome.TIME, "I7", _hold_last_screen),
    (None, None, Outcome.DEFENDER, "I5", _fall_back),
    (Mode.ASSAULT, None, Outcome.TIME, "I6", _hold),
    (None, None, Outcome.TIME, "I6", _play_again),
)


def _transition(ladder: Ladder, outcome: Outcome) -> tuple[str, _Move]:
    return next(
        (rule, move)
        for mode, stage, result, rule, move in _TRANSITIONS
        if mode in (None, ladder.mode) and stage in (None, ladder.stage)
        if result in (None, outcome)
    )
