"""What a rule system gives the wizard. Its app registers a `Wizard` in `ready()`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.core.models import Campaign
from campaign.core.registry import Panel
from campaign.core.rulesets import ProblemWithRules, TurnRuleset, ruleset_of
from campaign.map.drawing import Overlay
from campaign.map.models import Province
from campaign.readers.maps.draft import MapDraft
from campaign.setup import canvas, starts
from campaign.setup.losses import Piece

if TYPE_CHECKING:
    from campaign.setup.forms.editor import Tap


@dataclass(frozen=True)
class WizardStep:
    """A step with an `icon` is a tool on the desk once the campaign has started."""

    route: str
    label: StrOrPromise
    icon: str = ""


SIDES = WizardStep("setup:sides", pgettext_lazy("step", "Sides"), "shield")
TEAMS = WizardStep("setup:teams", pgettext_lazy("step", "Teams"))
MAP = WizardStep("setup:map", pgettext_lazy("step", "Map"))
SCHEDULE = WizardStep("setup:schedule", pgettext_lazy("step", "Schedule"), "calendar")
RULES = WizardStep("setup:house_rules", pgettext_lazy("step", "House rules"), "scale")
WORDS = WizardStep("setup:words", pgettext_lazy("step", "Your game"), "feather")
PEOPLE = WizardStep("setup:people", pgettext_lazy("step", "Invitations"))
START = WizardStep("setup:start", pgettext_lazy("step", "Start"))


@dataclass(frozen=True, kw_only=True)
class Shortcut:
    """A set-up that needs no wizard."""

    route: str
    label: StrOrPromise


class Wizard:
    """A ruleset's part of the set-up. Methods that write are called under the campaign's lock."""

    key: ClassVar[str]  # the ruleset's
    order: ClassVar[int]  # among the rule systems, for their shortcuts
    # A variant's campaigns go by the name of this starting point, not of the rule system.
    named_after: ClassVar[str] = ""
    own_steps: ClassVar[tuple[WizardStep, ...]] = ()
    # Pages that Next does not lead through, unless they are among `own_steps` too.
    side_steps: ClassVar[tuple[WizardStep, ...]] = ()
    # The house rules that say when the campaign ends, which the Schedule step asks about too.
    length_rules: ClassVar[tuple[str, ...]] = ()
    # Fields of Campaign that this kind of campaign has no use for.
    idle_settings: ClassVar[tuple[str, ...]] = ()
    default_sides: ClassVar[int] = 2
    # The page on which `Ruleset.problems` are mended, and whether they forbid the start.
    position_route: ClassVar[str] = SIDES.route
    problems_block: ClassVar[bool] = False
    shortcut: ClassVar[Shortcut | None] = None

    @property
    def steps(self) -> tuple[WizardStep, ...]:
        return (SIDES, *self.own_steps, SCHEDULE, RULES, PEOPLE, START)

    @property
    def pages(self) -> tuple[WizardStep, ...]:
        return tuple(dict.fromkeys((*self.steps, *self.side_steps)))

    def variant_for(self, campaign: Campaign) -> "Wizard":
        """The wizard for this campaign's house rules, where they call for other steps."""
        return self

    def after(self, step: WizardStep) -> WizardStep:
        if step not in self.steps:
            return RULES
        return self.steps[min(self.steps.index(step) + 1, len(self.steps) - 1)]

    def mend_at(self, problem: str) -> str:
        """The route of the page on which one of `Ruleset.problems` is mended."""
        return RULES.route if isinstance(problem, ProblemWithRules) else self.position_route

    def prepare(self, campaign: Campaign) -> None:
        """Give a new campaign the defaults of the ruleset's own steps."""

    def carry_over(self, old: Campaign, new: Campaign) -> None:
        """In place of `prepare`, for a next season that already has the old one's sides."""
        self.prepare(new)

    def equip_sides(self, campaign: Campaign, sides: Collection[str]) -> None:
        """Give new sides, named by their keys, what every side starts with."""

    def races(self, campaign: Campaign) -> Sequence[tuple[str, str]]:
        """The keys and names of the races among which a latecomer's is chosen."""
        return ()

    def closed_land(self, campaign: Campaign) -> Collection[str]:
        """The provinces that a latecomer cannot be given just now."""
        return ()

    def bring_in(self, campaign: Campaign, side: str, land: Sequence[str], race: str) -> None:
        """Equip a side that has joined a campaign under way, and has just been given this land."""
        self.equip_sides(campaign, [side])

    def pieces(self, campaign: Campaign) -> Iterable[Piece]:
        """What of the ruleset's may go with a side, a province or the map."""
        return ()


class MapWizard(Wizard):
    """The wizard of a ruleset played on provinces, with the shared map step and editor."""

    own_steps: ClassVar[tuple[WizardStep, ...]] = (MAP,)
    side_steps = (TEAMS, WORDS)
    default_sides = 3
    position_route = "setup:editor"
    # What the editor's form changes in a province, and the tools that it has beside the shared.
    province_fields: ClassVar[tuple[str, ...]] = (
        "name",
        "owner",
        "terrain",
        "fort",
        "capital",
        "note",
    )
    taps: ClassVar[Mapping[str, type["Tap"]]] = {}

    def deal_land(self, draft: MapDraft, sides: Sequence[str]) -> MapDraft:
        return starts.deal(draft, sides)

    def occupied(self, campaign: Campaign) -> Collection[str]:
        """The provinces whose pieces must stay put. If there are any, land is not dealt again."""
        return ()

    def follow_land(self, campaign: Campaign, newcomers: Collection[str] = ()) -> None:
        """Place the ruleset's pieces, after the land was dealt or new sides were given some."""

    def clear_land(self, campaign: Campaign) -> None:
        """Take all the ruleset's pieces off the map, for `follow_land` to place new ones."""

    def follow_owner(self, campaign: Campaign, province: Province) -> None:
        """Move the ruleset's pieces, after a province was given away before the start."""

    def overlay(self, campaign: Campaign) -> Overlay:
        """What the editor draws on the land."""
        return canvas.overlay_of(campaign)

    def toolbox(self, campaign: Campaign) -> Panel:
        """The controls of the editor's tools. More are added by extending this template."""
        return Panel("setup/_tools.html")

    def province_panel(self, campaign: Campaign, province: Province) -> Panel | None:
        """What the editor shows under a province's form."""
        return None


WIZARDS: dict[str, Wizard] = {}


def register(wizard: Wizard) -> None:
    WIZARDS[wizard.key] = wizard


def in_order() -> list[Wizard]:
    return sorted(WIZARDS.values(), key=lambda wizard: wizard.order)


def wizard_of(campaign: Campaign) -> Wizard:
    return WIZARDS[campaign.ruleset].variant_for(campaign)


def map_wizard_of(campaign: Campaign) -> MapWizard:
    """The wizard of a campaign that has the map step."""
    wizard = wizard_of(campaign)
    if not isinstance(wizard, MapWizard):
        raise TypeError(f"{wizard.key} campaigns have no map step")
    return wizard


def has_step(campaign: Campaign, step: WizardStep) -> bool:
    return step in wizard_of(campaign).pages


def has_turns(campaign: Campaign) -> bool:
    return isinstance(ruleset_of(campaign), TurnRuleset)
