"""A battle of a war in points: the club's own game, of which the site asks only the result."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from campaign.battles.kinds import Assessment, DataForm, Posted, Rolled
from campaign.battles.models import Battle, Party
from campaign.core.models import Membership
from campaign.core.registry import Panel
from campaign.map.facts import army_names, map_facts_of
from campaign.map.world import rules_of
from campaign.provinces.battles import points_records as records
from campaign.provinces.battles.kind import WarBattle, assessment_of
from campaign.provinces.battles.points_forms import GameForm, RetreatForm
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.provinces.dice_battle import roll_blow


class PointsBattle(WarBattle):
    key = records.KIND
    in_halves = False
    leads_with_briefing = True

    def briefing(self, party: Party) -> Panel:
        campaign, told = party.battle.campaign, records.briefing_of(party)
        places = map_facts_of(campaign).province_names
        names = army_names(campaign, told.armies)
        if party.is_veiled:  # An army may be named after its province.
            names = dict.fromkeys(names, str(party))
        value = told.values[party.key]
        with_bonuses = rules.with_bonuses(value, told.bonuses)
        context = {
            "briefing": told,
            "table": [(each, told.table[each.key]) for each in party.battle.parties.all()],
            "total": sum(told.table.values()),
            "armies": [(name, told.armies[key].value) for key, name in names.items()],
            "bonuses": list(_bonuses(party, told)),
            "added": with_bonuses - value,
            "own": told.table[party.key],
            "is_capped": told.table[party.key] < with_bonuses,
            "refuges": [places[key] for key in told.refuges],
            "attrition": _rates(party.battle),
        }
        return Panel("provinces/_points_briefing.html", context)

    def points_at_table(self, party: Party) -> int:
        return records.briefing_of(party).table[party.key]

    def report_form(self, party: Party, posted: Posted, draft: Any) -> DataForm:
        return GameForm(party, draft and codec.load(records.GameReport, draft), **posted)

    def check_report(self, party: Party, report: Any) -> None:
        verdict = codec.load(records.GameReport, report).verdict
        rules.check_verdict(records.fight_of(party.battle), verdict)

    def judge(self, battle: Battle) -> Any:
        return codec.dump(records.judge(battle))

    def assess(self, battle: Battle) -> Assessment:
        return assessment_of(battle, records.judged(battle).judgement)

    def outcome(self, battle: Battle, reader: Party | None) -> Panel:
        judgement, filed = records.judged(battle).judgement, records.filed_in(battle)
        parties = battle.parties.all()
        is_rolled = battle.verdict is None and any(party.is_rolled for party in parties)
        # The name of a roll tells the province.
        is_rolled = is_rolled and not (reader and reader.is_veiled)
        rows = [
            {
                "party": party,
                "score": filed.scores.get(party.key) if filed else None,
                "value": judgement.values[party.key],
                "losses": judgement.losses[party.key],
                "table": self.points_at_table(party),
                "rolls": is_rolled and roll_blow(battle.subject, party.key, self.dice(battle)),
            }
            for party in parties
        ]
        context = {
            "rows": rows,
            "has_scores": bool(filed and filed.scores),
            "is_rolled": is_rolled,
            "may_choose": battle.is_open and reader and "after_draw" in RetreatForm(reader).fields,
            "after_draw": _after_draw(reader) if reader and judgement.winner is None else "",
        }
        return Panel("provinces/_points_outcome.html", context)

    def roll(self, battle: Battle) -> Rolled:
        verdict = rules.roll_verdict(records.fight_of(battle), self.dice(battle))
        return Rolled({battle.parties.all()[0].key: codec.dump(records.GameReport(verdict))})

    def extras(self, battle: Battle, seat: Membership, *, for_master: bool) -> list[Panel]:
        party = battle.party_played_by(seat) if battle.is_open and not for_master else None
        if party is None or not (form := RetreatForm(party)).visible_fields():
            return []
        return [Panel("provinces/_retreat.html", {"battle": battle, "form": form})]


def _rates(battle: Battle) -> rules.Attrition:
    if battle.judgement:
        return records.judged(battle).attrition
    return rules_of(battle.campaign).attrition


def _bonuses(party: Party, told: rules.PointsBriefing) -> Iterator[tuple[str, int]]:
    map_facts = map_facts_of(party.battle.campaign)
    for bonus in told.bonuses:
        texts = {
            "fort": _("Your fort"),
            "terrain": _("Defending this terrain"),
            "support": _("Support from %(province)s"),
        }
        place = "?" if party.is_veiled else map_facts.province_names.get(bonus.province, "?")
        yield texts[bonus.source] % {"province": place}, bonus.percent


def _after_draw(party: Party) -> str:
    told = records.briefing_of(party)
    leaves = told.refuges and (told.leaves_after_draw or records.retreat_of(party).withdraw)
    return _("Your force withdraws.") if leaves else _("Your force stays.")
