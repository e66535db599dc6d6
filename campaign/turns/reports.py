"""A turn's events in words, for pages, mail and the club's chat."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.battles.rulings import rulings_in
from campaign.core.headlines import Headline
from campaign.core.knowledge import events_of, view_at
from campaign.core.models import Campaign, Step, Turn
from campaign.core.rulesets import Line, turn_ruleset_of
from campaign.rules.events import Event
from campaign.ui.times import when_text

MOST_UNDER_A_HEADLINE = 4

Section = tuple[str, list[Line]]


@dataclass(frozen=True)
class Lead:
    """The first few lines under a headline, and how many are left to the full account."""

    headline: Headline
    lines: Sequence[Line]
    more: int


def sections_of(turn: Turn, audience: str) -> list[Section]:
    """The lines of each step so far, under its name."""
    describe, steps = turn_ruleset_of(turn.campaign).describer(turn), events_of(turn, audience)
    lines = {kind: describe(audience, told) for kind, told in steps.items()}
    return _sections(turn, audience, steps, lines)


def news_of(turn: Turn, audience: str) -> dict[str, object]:
    """A turn's page: its map, what matters most to this audience, and then every line."""
    steps, view = events_of(turn, audience), view_at(turn.campaign, turn.number, audience)
    news = turn_ruleset_of(turn.campaign).news(turn, audience, steps, view)
    sections = _sections(turn, audience, steps, news.lines)
    leads = _leads([line for _name, lines in sections for line in lines], Step.Kind.CLOSE in steps)
    return {"picture": news.picture, "leads": leads, "sections": sections}


def _sections(
    turn: Turn,
    audience: str,
    steps: Mapping[str, Sequence[Event]],
    lines: Mapping[str, Sequence[Line]],
) -> list[Section]:
    """The masters' rulings head the aftermath."""
    sections = []
    for kind, events in steps.items():
        rulings = rulings_in(turn, audience, events) if kind == Step.Kind.CLOSE else []
        ruled = [replace(line, headline=Headline.RULED) for line in rulings]
        sections.append((str(Step.Kind(kind).label), [*ruled, *lines[kind]]))
    return sections


def _leads(lines: Sequence[Line], is_closed: bool) -> list[Lead]:
    return [
        Lead(headline, found[:MOST_UNDER_A_HEADLINE], len(found[MOST_UNDER_A_HEADLINE:]))
        for headline in Headline
        if not (is_closed and headline == Headline.BEGUN)
        if (found := [line for line in lines if line.headline == headline])
    ]


def tellers_of(turn: Turn, audiences: Iterable[str]) -> dict[str, Callable[[], list[Line]]]:
    """Reads the events once, to tell them in whichever language is active at each call."""
    describe = turn_ruleset_of(turn.campaign).describer(turn)
    return {
        each: partial(describe, each, list(chain(*events_of(turn, each).values())))
        for each in audiences
    }


def shortened(lines: Sequence[str], most: int) -> tuple[str, ...]:
    """The first lines, and one that says how many more there are."""
    more = len(lines) - most
    if more <= 0:
        return tuple(lines)
    rest = ngettext(
        "%(count)s more line is on the site.", "%(count)s more lines are on the site.", more
    )
    return (*lines[:most], rest % {"count": more})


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
