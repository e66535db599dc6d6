"""Give records to the battles of format 1, which stored none, in a database or a loaded export.

A migration calls this with its own models. So it imports nothing of the site: it reads plain JSON
and keeps its own copy of format 1's rules, which must not follow changes to today's.
"""

from datetime import datetime
from functools import lru_cache
from typing import Any

MASTERS = "*masters"
FIRST_TURN_TO_WITHDRAW = 4
# Who holds out, by the mode of an invasion's battle.
HOLDERS = {"assault": "defender", "garrison": "invader"}
COLUMN = ("up_to", "draw", "victory")
STANDARD_TABLE = [
    dict(zip(COLUMN, limits, strict=True))
    for limits in [
        (300, None, None),
        (500, 20, 85),
        (750, 30, 120),
        (1000, 40, 160),
        (1500, 60, 200),
        (None, 100, 250),
    ]
]
UNHURT_HALF = {"regiments": {}, "crossed": True, "withdraw": False, "refuge": None}
UNHURT_REGIMENT = {"fallen": 0, "left": None, "panic": False}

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
        halves = {party.key: _half(party.report) for party in parties}
        told = self.told_in(battle.turn_id).get(battle.subject)
        if close and told:
            # A roll-back deleted an amendment's row, and left its report on the battle.
            used = close.given["reports"][battle.subject]
            used_halves = {key: _half(half) for key, half in used["halves"].items()}
            same = used_halves == halves and _verdict(used["verdict"]) == _verdict(battle.verdict)
            battle.is_amended |= not same
        judgement: Any = told
        if told is None or battle.is_amended:
            judgement = _judge(table, parties, halves, _verdict(battle.verdict))
        battle.judgement = {"table": table, "judgement": judgement}
        return (judgement["result"] or "", judgement["winner"]), (told or judgement)["winner"]

    def _table(self, turn: Any) -> Any:
        """The result table that a turn's aftermath used, or is going to."""
        steps = self.steps_of(turn.pk)
        if "close" in steps:
            return steps["close"].before["world"]["rules"]["table"]
        if turn.superseded_at is not None:
            return steps["move"].after["world"]["rules"]["table"]
        table = self.campaign.rules.get("table") or STANDARD_TABLE
        return [{limit: column.get(limit) for limit in COLUMN} for column in table]

    def _grid(self, battle: Any, parties: list[Any]) -> tuple[Result, str | None]:
        report: dict[str, Any] = {"winner": None, "losses": {}} | (_filed(parties) or {})
        if battle.verdict is not None:
            report["winner"] = battle.verdict["winner"]
        close = self.steps_of(battle.turn_id).get("close")
        used = close.given.get(battle.subject, report) if close else report
        battle.is_amended |= any(used[key] != report[key] for key in ("winner", "losses"))
        result = _grid_result(parties[0].briefing["squads"], report)
        return (result, report["winner"]), used["winner"]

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


def _half(filed: Any) -> dict[str, Any]:
    return {key: (filed or {}).get(key, default) for key, default in UNHURT_HALF.items()}


def _verdict(verdict: Any) -> Result | None:
    return (verdict["result"], verdict.get("winner")) if verdict else None


def _judge(table: Any, parties: list[Any], halves: Any, verdict: Result | None) -> dict[str, Any]:
    """A province battle's judgement, as `Battle.judgement` first stored it."""
    values, losses, standing = {}, {}, {}
    for party in parties:
        key = party.key
        values[key], losses[key], standing[key] = _tally(party.briefing["regiments"], halves[key])
    difference, value = max(losses.values()) - min(losses.values()), max(values.values())
    ahead = min(losses, key=losses.__getitem__) if difference else None
    column = next(i for i, c in enumerate(table) if c["up_to"] is None or value <= c["up_to"])
    row = _row(table[column], difference)
    result, winner = row, ahead if row in ("victory", "rout") else None
    never_crossed = False
    if verdict:
        result, winner = verdict
    elif winner and winner == parties[0].briefing["attacker"] and not halves[winner]["crossed"]:
        never_crossed, result, winner = True, "draw", None
    return {
        "values": values,
        "losses": losses,
        "difference": difference,
        "ahead": ahead,
        "column": column,
        "limits": table[column],
        "row": row,
        "never_crossed": never_crossed,
        "by_verdict": verdict is not None,
        "result": result,
        "winner": winner,
        "needs_approval": winner is not None and not standing[winner] and not verdict,
    }


def _tally(troops: Any, half: Any) -> tuple[int, int, bool]:
    """A force's value, its losses, and whether any of it still stands."""
    value, losses, stands = 0, 0, False
    for key, troop in troops.items():
        told = UNHURT_REGIMENT | half["regiments"].get(key, {})
        left = told["left"]
        deserted = left is not None and (told["panic"] or left < FIRST_TURN_TO_WITHDRAW)
        lost = troop["count"] if deserted else told["fallen"]
        value += troop["cost"] * troop["count"] + troop["items"]
        losses += troop["cost"] * lost
        stands |= lost < troop["count"]
    return value, losses, stands


def _row(column: Any, difference: int) -> str | None:
    if column["draw"] is None or column["victory"] is None:
        return None
    if difference <= column["draw"]:
        return "draw"
    return "victory" if difference <= column["victory"] else "rout"


def _grid_result(squads: Any, report: Any) -> str:
    if report["winner"] is None:
        return "draw"
    bled = any(
        lost["officer"] or lost["standard"] or lost["virtual"] or 0 in (lost["soldiers"] or ())
        for key, lost in report["losses"].items()
        if squads[key]["side"] == report["winner"]
    )
    return "victory" if bled else "rout"


def _invasion(battle: Any, parties: list[Any]) -> tuple[Result, str | None]:
    filed = battle.verdict or _filed(parties)
    role, result = filed["outcome"], "victory"
    if role == "time" or (role == "invader" and not filed.get("crossings_taken", True)):
        role = HOLDERS.get(parties[0].briefing["ladder"]["mode"])
        result = "tactical" if role else "draw"
    winner = next((party.key for party in parties if party.briefing["role"] == role), None)
    return (result, winner), winner


def _filed(parties: list[Any]) -> Any:
    return next((party.report for party in parties if party.report is not None), None)


def _outcome(party: Any, winner: str | None) -> str:
    if winner is None:
        return "drew"
    return "won" if party.key == winner else "lost"
