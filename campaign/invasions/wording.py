"""The ladder in the reader's words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from campaign.invasions.position import victor
from campaign.rules.invasion import STAGES, Ladder, MapBy, Mode, Outcome, Role, Status

ROLES = {
    Role.INVADER: pgettext_lazy("invasion", "invader"),
    Role.DEFENDER: pgettext_lazy("invasion", "defender"),
}
MAP_BY = {
    MapBy.INVADER: ROLES[Role.INVADER],
    MapBy.DEFENDER: ROLES[Role.DEFENDER],
    MapBy.STANDARD: gettext_lazy("standard map"),
}
MODES = {
    Mode.ASSAULT: pgettext_lazy("invasion mode", "assault"),
    Mode.MEETING: pgettext_lazy("invasion mode", "meeting battle"),
    Mode.GENERAL: pgettext_lazy("invasion mode", "counterattack"),
    Mode.RETURN: pgettext_lazy("invasion mode", "the way back"),
    Mode.GARRISON: pgettext_lazy("invasion mode", "battle for the garrison"),
}
STATUSES = {
    Status.RUNNING: pgettext_lazy("invasion", "Under way"),
    Status.CONQUERED: pgettext_lazy("invasion", "The province is conquered"),
    Status.EXPELLED: pgettext_lazy("invasion", "The invader is expelled"),
    Status.ABANDONED: pgettext_lazy("invasion", "The invasion is abandoned"),
}
RULES = {
    "I2": gettext_lazy("A win without the crossings counts as time running out."),
    "I3": gettext_lazy(
        "At a fortress an assault or a battle for a garrison has 90 minutes, and any other battle "
        "has 120. The stage says what is a fortress, whatever map is picked."
    ),
    "I4": gettext_lazy("The invader's win takes him to the next stage."),
    "I5": gettext_lazy("The defender's win drives the invader back one stage."),
    "I6": gettext_lazy(
        "When time runs out the map is played again. "
        "After an assault that he has withstood, the defender may counterattack."
    ),
    "I7": gettext_lazy(
        "If time runs out in the first assault on the last screen, the defender must "
        "counterattack. If he wins an assault there, the map stays and he may choose."
    ),
    "I8": gettext_lazy(
        "Each assault that a fortress or the capital withstands until time is up is a day of siege."
    ),
    "I9": gettext_lazy(
        "The siege of the capital goes on until one side wins. "
        "Once it is lifted, the defender must take three garrisons."
    ),
    "I10": gettext_lazy(
        "When all three garrisons fall, the invader is expelled. "
        "If one holds, the invasion resumes from the stage after it."
    ),
    "I11": gettext_lazy("Between battles the invader may concede and the defender may surrender."),
    "I12": gettext_lazy("A stage keeps its map for every later battle there."),
}
SERIES_RULES = {
    "I16": gettext_lazy(
        "The invader takes the province by winning the series, and the defender keeps it by doing "
        "so first. The players agree on the terms of each game."
    ),
    "I11": RULES["I11"],
}

# The sides' names.
Names = dict[Role, str]


def stage_name(stage: int) -> str:
    return _(STAGES[stage].name)


def stage_text(stage: int) -> str:
    return f"{stage}. {stage_name(stage)}"


def stages_text(stages: Iterable[int]) -> str:
    return ", ".join(f"{stage_name(stage)} ({stage})" for stage in stages)


def battle_text(ladder: Ladder) -> str:
    """Such as "2. Border fortress, assault". A meeting battle's stage is named for it."""
    if ladder.is_series:
        return series_text(ladder)
    stage = stage_text(ladder.stage)
    return stage if ladder.mode == Mode.MEETING else f"{stage}, {MODES[ladder.mode]}"


def series_text(ladder: Ladder) -> str:
    """Such as "First to 2 wins, 1 : 0"."""
    needed = ladder.rules.series or 1
    if needed == 1:
        return _("One win decides")
    text = ngettext("First to %(wins)s win, %(score)s", "First to %(wins)s wins, %(score)s", needed)
    return text % {"wins": needed, "score": _score(ladder)}


def _score(ladder: Ladder) -> str:
    return f"{ladder.invader_wins}\N{NO-BREAK SPACE}:\N{NO-BREAK SPACE}{ladder.defender_wins}"


def front_text(ladder: Ladder) -> str:
    """The next battle, or how the invasion ended."""
    return battle_text(ladder) if ladder.running else str(STATUSES[ladder.status])


def siege_text(days: int) -> str:
    return ngettext("%(days)s day of siege", "%(days)s days of siege", days) % {"days": days}


def outcome_text(ladder: Ladder, outcome: Outcome, names: Names) -> str:
    winner = victor(ladder, outcome)
    if winner is None:
        return _("A draw") if ladder.is_series else _("Time is up: a draw")
    if outcome == Outcome.TIME:
        return _("Time is up: a tactical victory for %(side)s") % {"side": names[winner]}
    return _("Victory for %(side)s") % {"side": names[winner]}


def destination_text(before: Ladder, after: Ladder) -> str:
    """Where a battle takes the war."""
    if not after.running:
        return str(STATUSES[after.status])
    if after.is_series:
        if after == before:
            return _("The game is played again")
        return _("The series goes on at %(score)s") % {"score": _score(after)}
    notes = []
    if after.map_slot != before.map_slot:
        notes.append(battle_text(after))
    elif after.mode == Mode.GENERAL and before.mode == Mode.ASSAULT:
        notes.append(_("The same map, and the defender must counterattack"))
    else:
        notes.append(_("The same map again"))
    if after.siege_days > before.siege_days:
        notes.append(siege_text(after.siege_days))
    if after.holds:
        notes.append(holds_text(after))
    if after.may_counterattack:
        notes.append(_("the defender may counterattack"))
    return "; ".join(notes)


def holds_text(ladder: Ladder) -> str:
    counts = {"holds": ladder.holds, "needed": ladder.rules.garrison_holds}
    return _("the garrison has held %(holds)s of %(needed)s") % counts


def aim_text(ladder: Ladder, role: Role, crossings: bool) -> str:
    """What counts as a win for one side (I1, I2)."""
    if role == Role.INVADER and crossings:
        aim = _("Destroy the enemy's army in time, and take the crossings and passes.")
    else:
        aim = _("Destroy the enemy's army in time.")
    if role == ladder.may_hold:
        return f"{aim} " + _("Holding out until time is up is a tactical victory.")
    return aim
