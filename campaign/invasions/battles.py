"""An invasion's battles, as `campaign.battles` needs them."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.battles.kinds import Assessment, BattleKind, DataForm, Posted, Rolled, reporter_of
from campaign.battles.models import Battle, Party
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.core.registry import Panel
from campaign.invasions import judging, rolls, tracker, wording
from campaign.invasions.forms.report import OutcomeForm, ReportForm
from campaign.invasions.models import BATTLE_KIND, Invasion
from campaign.invasions.position import InvasionReport, Verdict, victor
from campaign.map.models.land import TERRAINS
from campaign.rules import codec
from campaign.rules.dice import Dice
from campaign.rules.invasion import Outcome, Role


class InvasionBattle(BattleKind):
    key = BATTLE_KIND
    in_halves = False
    has_dice = False
    waits_for_players = True

    def is_played_on_screen(self, battle: Battle) -> bool:
        return not judging.terms_of(battle).ladder.is_series

    def province_of(self, battle: Battle) -> str:
        invasion = _invasion_of(battle)
        return invasion.province if invasion else ""

    def title(self, party: Party) -> str:
        terms = judging.briefing_of(party)
        if terms.ladder.is_series:
            names = {"place": party.battle.place, "number": terms.number}
            return _("%(place)s, game %(number)s") % names
        return _("%(place)s, battle %(number)s: %(stage)s") % {
            "place": party.battle.place,
            "number": terms.number,
            "stage": wording.stage_name(terms.ladder.stage),
        }

    def briefing(self, party: Party) -> Panel:
        battle, terms = party.battle, judging.briefing_of(party)
        ladder, ground = terms.ladder, terms.ground
        sides = {role: each.side for role, each in judging.parties_of(battle).items()}
        context: dict[str, Any] = {
            "ladder": ladder,
            "heading": wording.battle_text(ladder),
            "prospects": tracker.prospects_of(ladder, judging.names_of(battle), sides),
        }
        if ground is None:
            context["roles"] = [(side, wording.ROLES[role]) for role, side in sides.items()]
            context["terrain"] = dict(TERRAINS).get(terms.terrain, "")
            return Panel("invasions/_series_briefing.html", context)
        context["aims"] = [
            {
                "party": each,
                "role": wording.ROLES[role],
                "must_attack": role in ladder.must_attack,
                "aim": wording.aim_text(ladder, role, ground.crossings),
            }
            for role, each in judging.parties_of(battle).items()
        ]
        context["card"] = tracker.ground_card(ground, tracker.pictures_of(battle.campaign))
        return Panel("invasions/_briefing.html", context)

    def report_form(self, party: Party, posted: Posted, draft: Any) -> DataForm:
        form = OutcomeForm if judging.briefing_of(party).ladder.is_series else ReportForm
        return form(party.battle, initial=draft, **posted)

    def earlier_report(self, party: Party) -> Party | None:
        battle, terms = party.battle, judging.briefing_of(party)
        # A roll-back deletes the invasions opened since, and the same attack opens another.
        others = set(battle.campaign.invasions.values_list("key", flat=True)) - {terms.invasion}
        called_off = battle.campaign.battles.filter(
            kind=BATTLE_KIND, place=battle.place, status=Battle.Status.CANCELLED
        )
        for old in called_off.with_parties().order_by("-pk"):
            is_of_another = judging.terms_of(old).invasion in others
            if old.has_reports and not is_of_another and _likeness(old) == _likeness(battle):
                return reporter_of(old)
        return None

    def check_report(self, party: Party, report: Any) -> None:
        filed, terms = codec.load(InvasionReport, report), judging.briefing_of(party)
        if not terms.ladder.is_series and (filed.minutes or 0) < 1:
            raise Refusal(_("Say how many minutes were played."))
        if not filed.crossings_taken and not terms.has_crossings:
            raise Refusal(_("This map has no crossings or passes."))

    def assess(self, battle: Battle) -> Assessment:
        ladder = judging.terms_of(battle).ladder
        if verdict := judging.verdict_of(battle):
            outcome, summary = verdict.outcome, _verdict_text(battle, verdict)
        else:
            reported, crossings_taken = judging.decision_of(battle)
            outcome = reported if crossings_taken or reported != Outcome.INVADER else Outcome.TIME
            summary = wording.outcome_text(ladder, outcome, judging.names_of(battle))
        winner = victor(ladder, outcome)
        won = Battle.Result.TACTICAL if outcome == Outcome.TIME else Battle.Result.VICTORY
        return Assessment(
            summary=summary,
            result=won if winner else Battle.Result.DRAW,
            winner=judging.parties_of(battle)[winner].key if winner else None,
            query="" if verdict else _query(battle),
        )

    def outcome(self, battle: Battle, reader: Party | None) -> Panel:
        report, terms = judging.report_of(battle), judging.terms_of(battle)
        context: dict[str, Any] = {"report": report, "terms": terms}
        # The masters' page is headed by the query once the battle is theirs.
        is_asked = reader is None and battle.status == Battle.Status.REFERRED
        if report:
            context |= {
                "reported": wording.outcome_text(
                    terms.ladder, report.outcome, judging.names_of(battle)
                ),
                "query": _query(battle) if battle.is_open and not is_asked else "",
                "is_cut_short": report.outcome == Outcome.INVADER and not report.crossings_taken,
                "crossings_rule": wording.RULES["I2"],
            }
        return Panel("invasions/_outcome.html", context)

    def verdicts(self, battle: Battle) -> list[tuple[Any, str]]:
        played = [Verdict(outcome=outcome) for outcome in Outcome]
        awarded = [Verdict(outcome=Outcome(role), no_show=True) for role in Role]
        return [(codec.dump(each), _verdict_text(battle, each)) for each in played + awarded]

    def dice(self, battle: Battle) -> Dice:
        return battle.campaign.invasions.get(key=battle.subject.partition(".")[0]).dice

    def roll(self, battle: Battle) -> Rolled:
        """The site knows nothing of the game that is played, so each outcome is as likely."""
        outcome = self.dice(battle).pick(rolls.outcome_roll_name(battle), rolls.OUTCOMES)
        return Rolled(reports={}, verdict=codec.dump(Verdict(outcome=outcome)))

    def extras(self, battle: Battle, seat: Membership, *, for_master: bool) -> list[Panel]:
        invasion = _invasion_of(battle)
        return [Panel("invasions/_to_tracker.html", {"invasion": invasion})] if invasion else []


def _invasion_of(battle: Battle) -> Invasion | None:
    """None if a roll-back has deleted it."""
    return battle.campaign.invasions.filter(key=judging.terms_of(battle).invasion).first()


def _likeness(battle: Battle) -> object:
    """What a battle has in common with the one that is opened in its place."""
    terms = judging.terms_of(battle)
    sides = {role: party.key for role, party in judging.parties_of(battle).items()}
    return sides, terms.number, terms.ladder.stage, terms.ladder.mode, terms.ladder.is_series


def _query(battle: Battle) -> str:
    report, ladder = judging.report_of(battle), judging.terms_of(battle).ladder
    if report and report.breach:
        return _("a breach of conduct is alleged")
    if report and report.outcome != Outcome.TIME and (report.minutes or 0) > ladder.minutes:
        return _("a win is claimed past the time limit")
    return ""


def _verdict_text(battle: Battle, verdict: Verdict) -> str:
    ladder, names = judging.terms_of(battle).ladder, judging.names_of(battle)
    text = wording.outcome_text(ladder, verdict.outcome, names)
    return _("%(result)s, for a no-show") % {"result": text} if verdict.no_show else text
