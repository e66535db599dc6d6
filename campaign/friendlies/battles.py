"""A friendly's battle: one player says who won, and the other confirms."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.battles.kinds import Assessment, BattleKind, DataForm, Posted
from campaign.battles.models import Battle, Party
from campaign.battles.news import players_text
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.core.registry import Panel
from campaign.friendlies.actions import paying
from campaign.friendlies.forms import ScoreForm
from campaign.friendlies.prizes import terms_text
from campaign.friendlies.values import Score
from campaign.rules import codec

SCORES = [codec.dump(score) for score in (Score("host"), Score(None), Score("guest"))]


class FriendlyBattle(BattleKind):
    key = Battle.FRIENDLY
    in_halves = False
    has_dice = False

    def title(self, party: Party) -> str:
        return _("Friendly game")

    def briefing(self, party: Party) -> Panel:
        return Panel("friendlies/_briefing.html", {"terms": terms_text(party.battle.campaign)})

    def report_form(self, party: Party, posted: Posted, draft: Any) -> DataForm:
        return ScoreForm(self.verdicts(party.battle), draft, **posted)

    def check_report(self, party: Party, report: Any) -> None:
        if report not in SCORES:
            raise Refusal(_("Say who won."))

    def assess(self, battle: Battle) -> Assessment:
        reports = (party.report for party in battle.parties.all() if party.report)
        winner = (battle.verdict or next(reports))["winner"]
        result = Battle.Result.VICTORY if winner else Battle.Result.DRAW
        return Assessment(summary=_result_text(battle, winner), result=result, winner=winner)

    def outcome(self, battle: Battle, reader: Party | None) -> Panel:
        # Whether a side has reached its limit is its own affair.
        prizes = battle.friendly.prizes.select_related("side")
        shown = [prize for prize in prizes if reader is None or prize.side_id == reader.side_id]
        return Panel("friendlies/_outcome.html", {"prizes": shown})

    def verdicts(self, battle: Battle) -> list[tuple[Any, str]]:
        return [(score, _result_text(battle, score["winner"])) for score in SCORES]

    def may_wait(self, battle: Battle) -> bool:
        return False

    def extras(self, battle: Battle, seat: Membership, *, for_master: bool) -> list[Panel]:
        if not battle.campaign.is_under_way:
            return []
        if for_master and battle.status == Battle.Status.SETTLED:
            return [Panel("friendlies/_strike_out.html", {"friendly": battle.friendly})]
        if battle.is_open and not battle.has_reports and battle.party_played_by(seat):
            return [Panel("friendlies/_call_off.html", {"friendly": battle.friendly})]
        return []

    def settled(self, battle: Battle) -> None:
        paying.award(battle)


def _result_text(battle: Battle, winner: str | None) -> str:
    if winner is None:
        return pgettext("result", "Draw")
    return _("Victory: %(person)s") % {"person": players_text(battle.party(winner))}
