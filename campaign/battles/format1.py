"""Give records to the battles of format 1, which stored none, in a database or a loaded export.

A migration calls this with its own models, so it uses only their columns.
"""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from campaign.core.models import MASTERS
from campaign.rules import codec, grid, provinces
from campaign.rules.house_rules import from_keys
from campaign.rules.invasion import Ladder
from campaign.rules.provinces.house_rules import Column

# A result and its winner's key.
Result = tuple[str, str | None]


def record_battles(apps: Any, campaign: Any) -> None:
    old = _OldCampaign(apps, campaign)
    battles = apps.get_model("battles.Battle").objects.filter(campaign=campaign, result="")
    battles = battles.select_related("turn").prefetch_related(
        "parties__players", "parties__appearances", "parties__reported_by", "amendments"
    )
    for battle in battles.order_by("pk").iterator(chunk_size=200):
        parties = sorted(battle.parties.all(), key=lambda party: party.pk)
        if battle.status == "settled":
            old.record_result(battle, parties)
        for party in parties:
            old.record_people(battle, party)
            party.save()


class _OldCampaign:
    def __init__(self, apps: Any, campaign: Any) -> None:
        self.model, self.campaign = apps.get_model, campaign
        # Battles come turn by turn, and a step holds a whole position.
        self.steps_of = lru_cache(1)(self._steps_of)
        self.told_in = lru_cache(1)(self._told_in)

    def _steps_of(self, turn: int | None) -> dict[str, Any]:
        return {step.kind: step for step in self.model("core.Step").objects.filter(turn=turn)}

    def _told_in(self, turn: int) -> dict[str, Any]:
        """The judgements that a province war's aftermath told, by province."""
        reports = self.model("core.Report").objects.filter(step__turn=turn, audience=MASTERS)
        return {
            event["province"]: event["judgement"]
            for report in reports
            for event in report.events
            if event["event"] == "provinces.battle_ended"
        }

    def record_result(self, battle: Any, parties: list[Any]) -> None:
        battle.is_amended = any(each.applied_in_id for each in battle.amendments.all())
        read = {"provinces": self._province, "grid": self._grid}.get(battle.kind, _invasion)
        (battle.result, winner), first_winner = read(battle, parties)
        battle.save()
        for party in parties if battle.result else ():
            party.outcome = _outcome(party, winner)
            party.story_outcome = _outcome(party, first_winner) if party.story else ""

    def _province(self, battle: Any, parties: list[Any]) -> tuple[Result, str | None]:
        close, table = self.steps_of(battle.turn_id).get("close"), self._table(battle.turn)
        report = codec.load(
            provinces.ProvinceReport,
            {"halves": {p.key: p.report or {} for p in parties}, "verdict": battle.verdict},
        )
        told = self.told_in(battle.turn_id).get(battle.subject)
        if close and told:
            # A roll-back deleted an amendment's row, and left its report on the battle.
            used = codec.load(provinces.ProvinceReport, close.given["reports"][battle.subject])
            battle.is_amended |= replace(used, wounded={}) != report
        judgement: Any = told
        if told is None or battle.is_amended:
            rules = provinces.Rules(table=codec.load(tuple[Column, ...], table))
            judgement = codec.dump(provinces.judge(rules, _fight(battle, parties), report))
        battle.judgement = {"table": table, "judgement": judgement}
        return (judgement["result"] or "", judgement["winner"]), (told or judgement)["winner"]

    def _table(self, turn: Any) -> Any:
        """The result table that a turn's aftermath used, or is going to."""
        steps = self.steps_of(turn.pk)
        if "close" in steps:
            return steps["close"].before["world"]["rules"]["table"]
        if turn.superseded_at is not None:
            return steps["move"].after["world"]["rules"]["table"]
        table = from_keys(provinces.Rules, self.campaign.rules).table
        return codec.dump(table, tuple[Column, ...])

    def _grid(self, battle: Any, parties: list[Any]) -> tuple[Result, str | None]:
        field = codec.load(grid.State, parties[0].briefing)
        used = report = codec.load(grid.GridReport, _filed(parties) or {})
        if battle.verdict is not None:
            used = report = replace(report, winner=battle.verdict["winner"])
        close = self.steps_of(battle.turn_id).get("close")
        if close and battle.subject in close.given:
            used = codec.load(grid.GridReport, close.given[battle.subject])
        battle.is_amended |= used != report
        return (grid.result_of(field, field.battles[0], report).value, report.winner), used.winner

    def record_people(self, battle: Any, party: Any) -> None:
        seats, reporter = list(party.players.all()), party.reported_by
        if reporter is not None and reporter.role == "master" and reporter not in seats:
            party.corrected_by = reporter
        is_over = battle.status in ("settled", "carried", "cancelled")
        if party.appearances.all() or not (is_over or battle.whole_at):
            return
        at = battle.whole_at or battle.settled_at or battle.due_at or battle.opened_at
        if reporter is not None and reporter not in seats and reporter.role != "master":
            seats.append(reporter)
        recorded = set()
        for seat in seats:
            user, name = self._holder(seat, at)
            had_left = seat.left_at is not None and seat.left_at < at and seat != reporter
            if not had_left and (user is None or user not in recorded):
                recorded.add(user)
                party.appearances.create(
                    seat=seat, user_id=user, former_name=name, is_author=seat == reporter
                )

    def _holder(self, seat: Any, at: datetime) -> tuple[int | None, str]:
        """Who sat in a seat at that time: an account, a name from a file, or neither."""
        if seat.joined_at <= at:
            return seat.user_id, seat.former_name
        earlier = self.model("people.FormerHolder").objects.filter(seat=seat).order_by("left_at")
        holder = earlier.filter(left_at__gte=at).first() or earlier.last()
        return holder and holder.user_id, ""


def _fight(battle: Any, parties: list[Any]) -> provinces.Battle:
    briefings = [codec.load(provinces.Briefing, party.briefing) for party in parties]
    return provinces.Battle(
        province=battle.subject,
        turn=battle.turn.number,
        kind=briefings[0].kind,
        forces={briefing.party: briefing.regiments for briefing in briefings},
        attacker=briefings[0].attacker,
        ambusher=briefings[0].ambusher,
    )


def _invasion(battle: Any, parties: list[Any]) -> tuple[Result, str | None]:
    filed = battle.verdict or _filed(parties)
    role, result = filed["outcome"], "victory"
    if role == "time" or (role == "invader" and not filed.get("crossings_taken", True)):
        role = codec.load(Ladder, parties[0].briefing["ladder"]).may_hold
        result = "tactical" if role else "draw"
    winner = next((party.key for party in parties if party.briefing["role"] == role), None)
    return (result, winner), winner


def _filed(parties: list[Any]) -> Any:
    return next((party.report for party in parties if party.report is not None), None)


def _outcome(party: Any, winner: str | None) -> str:
    if winner is None:
        return "drew"
    return "won" if party.key == winner else "lost"
