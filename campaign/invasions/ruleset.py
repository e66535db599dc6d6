from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core import heraldry
from campaign.core.models import Campaign, Membership, Side
from campaign.core.registry import Panel
from campaign.core.rulesets import DiceSource, PactRules, ProblemWithRules, Ruleset
from campaign.core.scoreboard import Front, Scoreboard
from campaign.invasions import gazette, league, overview, tracker
from campaign.invasions.actions import claiming, upkeep
from campaign.invasions.actions.files import stocked_battlefields
from campaign.invasions.actions.opening import begin
from campaign.invasions.export import EXPORT
from campaign.invasions.house_rules import HouseRules, InvasionRulesForm, rules_of
from campaign.invasions.models import Invasion
from campaign.invasions.rolls import dice_source_of
from campaign.invasions.rulebook import ladder_rules
from campaign.map.actions import revise
from campaign.rules import codec
from campaign.rules import scenario as scenarios
from campaign.rules.invasion.scenario import InvasionScenario


class WithInvasions(Ruleset):
    """A ruleset whose campaigns hold invasions: a league, or a province war (I15)."""

    def do_what_is_due(self, campaign: Campaign, now: datetime) -> datetime | None:
        return upkeep.review_invasions(campaign, now)

    def edit_check(self, campaign: Campaign) -> Callable[[], None]:
        return league.owners_check(campaign)

    def after_end(self, campaign: Campaign) -> None:
        upkeep.close_invasions(campaign)

    def fronts(self, campaign: Campaign) -> Sequence[Front]:
        return gazette.fronts(campaign)

    def dice_sources(self, campaign: Campaign) -> Iterable[DiceSource]:
        return map(dice_source_of, campaign.invasions.prefetch_related("retired_seeds"))


class InvasionRuleset(WithInvasions):
    key = league.RULESET
    label = _("Invasion")
    summary = _(
        "A ladder of battles from the border to the capital, for two sides or a league on a map."
    )
    export = EXPORT

    def home(self, request: HttpRequest, seat: Membership) -> Panel:
        campaign = seat.campaign
        invasions = list(campaign.invasions.with_sides()[:2])
        if len(invasions) == 1 and not campaign.provinces.exists():
            context = tracker.for_member(invasions[0], seat)
            return Panel("invasions/_home.html", context | {"deadline": tracker.deadline(context)})
        return Panel("invasions/_overview.html", overview.of(seat, with_map=True))

    def friendly_prize(self, campaign: Campaign) -> str:
        if not (limit := rules_of(campaign).claims_a_week):
            return ""
        text = gettext(
            "A win over another side claims a free province. Such wins in a week: up to %(limit)s."
        )
        return text % {"limit": limit}

    def has_map(self, campaign: Campaign) -> bool:
        return campaign.provinces.exists()

    def snapshot(self, campaign: Campaign) -> Any:
        return gazette.snapshot(campaign)

    def scoreboard(self, campaign: Campaign, view: Any) -> Scoreboard:
        return gazette.scoreboard(campaign, view)

    def poster(self, campaign: Campaign, view: Any, title: str) -> str:
        return gazette.poster(campaign, view, title)

    def load(self, campaign: Campaign, scenario: Mapping[str, Any]) -> None:
        """A scenario that lists battles also gets two sides, and the invasion that they lead to."""
        parsed = scenarios.parse(InvasionScenario, scenario)
        scenarios.replay(scenario)  # names the battle that cannot be played, if there is one
        house = HouseRules(ladder=parsed.rules)
        campaign.rules = codec.dump(house)
        campaign.save(update_fields=["rules"])
        stocked_battlefields(campaign)
        if parsed.battles:
            invader, defender = two_sides(campaign, gettext("Invaders"), gettext("Defenders"))
            invasion = Invasion(invader=invader, defender=defender, place=campaign.name)
            begin(campaign, invasion, house, parsed.battles)

    def rules_form(
        self, campaign: Campaign, data: Mapping[str, Any] | None = None
    ) -> InvasionRulesForm:
        return InvasionRulesForm(campaign, data)

    def rulebook(self, campaign: Campaign) -> Panel:
        return ladder_rules(rules_of(campaign), is_a_league=True, has_map=self.has_map(campaign))

    def problems(self, campaign: Campaign) -> Sequence[str]:
        sides, found = list(campaign.sides.all()), []
        if len(sides) < 2:
            found.append(gettext("An invasion needs two sides."))
        if campaign.provinces.exists():
            stuck = [side.name for side in sides if not league.targets(campaign, side).exists()]
            text = gettext(
                "These sides border on no other side, so they cannot invade: %(sides)s. "
                "In a league an unowned province cannot be invaded."
            )
            if stuck and not rules_of(campaign).claims_a_week:
                found.append(text % {"sides": ", ".join(stuck)})
            found += _head_start(campaign)
        if campaign.is_in_setup and league.winners(campaign, timezone.now()) is not None:
            text = gettext("The league would end at once. Check its last day and its score to win.")
            found.append(ProblemWithRules(text))
        fields = campaign.battlefields
        if fields.exists() and not fields.filter(is_standard=True).exists():
            found.append(gettext("No map is the standard one, so meeting battles get one by lot."))
        return found

    def after_edit(self, campaign: Campaign) -> None:
        revise(campaign)

    def pact_rules(self, campaign: Campaign) -> PactRules:
        return PactRules(are_offered=rules_of(campaign).pacts, has_turns=False)

    def accepts_pact(self, campaign: Campaign, side: Side, other: Side, kind: str) -> bool:
        return league.bot_accepts(campaign, side, other)

    def winners(self, campaign: Campaign, now: datetime) -> Collection[str] | None:
        sides = league.winners(campaign, now)
        return None if sides is None else [side.key for side in sides]

    def do_what_is_due(self, campaign: Campaign, now: datetime) -> datetime | None:
        claiming.review_claims(campaign)
        return super().do_what_is_due(campaign, now)


def _head_start(campaign: Campaign) -> list[str]:
    """One province more at the start may decide a league."""
    ranks = league.standings(campaign)
    if not campaign.is_in_setup or len({rank.score for rank in ranks}) < 2:
        return []
    held = ", ".join(f"{rank.side} ({rank.score})" for rank in ranks)
    text = gettext("Sides are ranked by score, and do not start level: %(sides)s.")
    return [text % {"sides": held}]


def two_sides(campaign: Campaign, invader: str, defender: str) -> list[Side]:
    """The invader in red with an axe, and the defender in blue with a crown."""
    looks = (("red", invader, 1), ("blue", defender, 0))
    return [
        campaign.sides.create(
            key=key, name=name, colour=heraldry.COLOURS[look], emblem=heraldry.EMBLEMS[look]
        )
        for key, name, look in looks
    ]
