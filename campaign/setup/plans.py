"""The wizard's steps for each ruleset. Nothing else in the wizard asks which ruleset it is."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.core.models import Campaign
from campaign.core.rulesets import TurnRuleset, ruleset_of


@dataclass(frozen=True)
class Step:
    """A step with an `icon` is a tool on the desk once the campaign has started."""

    route: str
    label: StrOrPromise
    icon: str = ""


SIDES = Step("setup:sides", pgettext_lazy("step", "Sides"), "shield")
MAP = Step("setup:map", pgettext_lazy("step", "Map"))
BOARD = Step("grid:review", pgettext_lazy("step", "Board"))
UNITS = Step("setup:units", pgettext_lazy("step", "Unit lists"), "clipboard-list")
ARMIES = Step("setup:armies", pgettext_lazy("step", "Armies"), "swords")
SCHEDULE = Step("setup:schedule", pgettext_lazy("step", "Schedule"), "calendar")
RULES = Step("setup:house_rules", pgettext_lazy("step", "House rules"), "scale")
PEOPLE = Step("setup:people", pgettext_lazy("step", "Invitations"))
START = Step("setup:start", pgettext_lazy("step", "Start"))


@dataclass(frozen=True, kw_only=True)
class Shortcut:
    """A set-up that needs no wizard."""

    route: str
    label: StrOrPromise


@dataclass(frozen=True, kw_only=True)
class Plan:
    """`mend_at` is the route at which the ruleset's own problems are mended."""

    steps: tuple[Step, ...]
    mend_at: str
    sides: int
    leaves_free_land: bool = True
    problems_block: bool = False
    shortcut: Shortcut | None = None

    def after(self, step: Step) -> Step:
        return self.steps[min(self.steps.index(step) + 1, len(self.steps) - 1)]


_COMMON = (SCHEDULE, RULES, PEOPLE, START)
PLANS = {
    "provinces": Plan(steps=(SIDES, MAP, UNITS, ARMIES, *_COMMON), mend_at="setup:editor", sides=3),
    "invasion": Plan(
        steps=(SIDES, MAP, *_COMMON),
        mend_at="setup:editor",
        sides=3,
        leaves_free_land=False,
        shortcut=Shortcut(route="setup:quick_invasion", label=_("One invasion, with no map")),
    ),
    "grid": Plan(steps=(SIDES, BOARD, *_COMMON), mend_at=BOARD.route, sides=2, problems_block=True),
}


def plan_of(campaign: Campaign) -> Plan:
    return PLANS[campaign.ruleset]


def has_step(campaign: Campaign, step: Step) -> bool:
    return step in plan_of(campaign).steps


def has_turns(campaign: Campaign) -> bool:
    return isinstance(ruleset_of(campaign), TurnRuleset)
