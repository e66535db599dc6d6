"""A turn's events in words, for pages, mail and the club's chat."""

from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _

from campaign.battles.rulings import rulings_in
from campaign.core.knowledge import events_of
from campaign.core.models import Campaign, Step, Turn
from campaign.core.rulesets import Line, turn_ruleset_of
from campaign.ui.times import when_text


def sections_of(turn: Turn, audience: str) -> list[tuple[str, list[Line]]]:
    """The lines of each step so far, under its name. The masters' rulings head the aftermath."""
    ruleset, sections = turn_ruleset_of(turn.campaign), []
    for kind, events in events_of(turn, audience).items():
        rulings = rulings_in(turn, audience, events) if kind == Step.Kind.CLOSE else []
        lines = [*rulings, *ruleset.describe(turn.campaign, audience, events, turn)]
        sections.append((str(Step.Kind(kind).label), lines))
    return sections


def lines_of(turn: Turn, audience: str) -> list[Line]:
    return teller_of(turn, audience)()


def teller_of(turn: Turn, audience: str) -> Callable[[], list[Line]]:
    """Reads the events once, to tell them in whichever language is active at each call."""
    events = [event for step in events_of(turn, audience).values() for event in step]
    return partial(turn_ruleset_of(turn.campaign).describe, turn.campaign, audience, events, turn)


def deadline_text(campaign: Campaign) -> str:
    turn = campaign.turn
    if campaign.status == Campaign.Status.PAUSED and campaign.paused_until:
        return _("The pause ends at %(time)s.") % {"time": when_text(campaign.paused_until)}
    if turn is None or turn.deadline is None or not campaign.is_running:
        return ""
    if turn.phase == Turn.Phase.ORDERS:
        text = _("Orders for turn %(number)s are due by %(time)s.")
    else:
        text = _("Battle reports for turn %(number)s are due by %(time)s.")
    return text % {"number": turn.number, "time": when_text(turn.deadline)}
