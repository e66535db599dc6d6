"""What a campaign holds and how it plays on, as plain data to compare with a release's record.

The records never change. When the code's names or tables do, change the way of reading here.
"""

import dataclasses
from collections.abc import Mapping, Set
from datetime import UTC, datetime
from enum import Enum
from hashlib import sha256

from django.apps import apps
from django.db.models import FileField

from campaign.battles.actions import ruling
from campaign.core.knowledge import view_of
from campaign.core.rulesets import turn_ruleset_of
from campaign.history.actions import rewinding
from campaign.orders.sheets import ready_sides
from campaign.rules import codec
from campaign.turns.actions import mastering
from tests.support.cast import tick


class Fields(dict):
    """A record's fields, to which a later release may add. In a plain dict every key counts."""


def plain(value):
    if dataclasses.is_dataclass(value):
        names = (field.name for field in dataclasses.fields(value) if field.compare)
        return Fields({name: plain(getattr(value, name)) for name in names})
    if isinstance(value, Mapping):
        kind = Fields if isinstance(value, Fields) else dict
        return kind({str(key): plain(each) for key, each in value.items()})
    if isinstance(value, Set):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    return value.value if isinstance(value, Enum) else value


def without_new_fields(found, recorded):
    if isinstance(found, dict) and isinstance(recorded, dict):
        keys = [key for key in found if key in recorded or not isinstance(found, Fields)]
        return {key: without_new_fields(found[key], recorded.get(key)) for key in keys}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return list(map(without_new_fields, found, recorded))
    return found


def contents(campaign):
    """All that both a database and an export must keep."""
    return plain(
        Fields(
            position=_position(campaign),
            seats=[
                (str(seat), seat.role, seat.side and seat.side.key, seat.left_at)
                for seat in campaign.seats.order_by("pk")
            ],
            turns=[_turn(turn) for turn in campaign.turns.order_by("pk")],
            battles=[_battle(battle) for battle in campaign.battles.order_by("pk")],
            letters=[
                (thread.subject, letter.author_name, letter.body)
                for thread in campaign.threads.order_by("pk")
                for letter in thread.letters.order_by("pk")
            ],
            log=[(str(entry), entry.reason) for entry in campaign.log.order_by("pk")],
            amendments=[
                (each.battle.place, each.applied_in.number, _stored(each.replaced))
                for each in _rows("history.Amendment", campaign)
            ],
            uploads=sorted(_uploads(campaign)),
        )
    )


def _rows(label, campaign):
    model = apps.get_model(label)
    return model.objects.filter(**{model.campaign_path: campaign.pk}).order_by("pk")


def _position(campaign):
    campaign.refresh_from_db()
    found = Fields(
        invasions=[
            Fields(place=each.place, step=each.step, ladder=each.ladder)
            for each in campaign.invasions.order_by("pk")
        ]
    )
    if turn := campaign.turn:
        ruleset = turn_ruleset_of(campaign)
        found.update(
            turn=(turn.number, turn.phase),
            state=ruleset.read_state(campaign),
            views={
                side.key: codec.load(ruleset.view_type, view_of(turn, side.key))
                for side in campaign.sides.all()
            },
        )
        if turn.phase == "orders":
            found.update(orders=ruleset.read_orders(turn), ready=ready_sides(turn))
    return found


def _turn(turn):
    return Fields(
        number=turn.number,
        phase=turn.phase,
        seed=turn.seed,
        deadline=turn.deadline,
        rolled_back=turn.superseded_at,
        missed={miss.side.key for miss in turn.misses.all()},
        events=_events(turn),
        **_authors(turn),
    )


def _authors(turn):
    """Who wrote each line of a side's orders, and who pressed Ready. None is the site."""
    lines, ready = [], []
    for sheet in turn.sheets.all():
        lines += [(sheet.side.key, line.subject, line.author) for line in sheet.entries.all()]
        ready += [(sheet.side.key, sheet.ready_by)] if sheet.is_ready else []
    return {
        "written_by": {f"{side} {subject}": seat and str(seat) for side, subject, seat in lines},
        "ready_by": {side: seat and str(seat) for side, seat in ready},
    }


def _events(turn):
    """The kinds of event that each audience was told of, by step."""
    return {
        f"{step.kind} {report.audience}": [event["event"] for event in report.events]
        for step in turn.steps.all()
        for report in step.reports.all()
    }


def _stored(data):
    """Stored JSON, read with no type to tell its records from its mappings."""
    if isinstance(data, dict):
        return Fields({key: _stored(each) for key, each in data.items()})
    return [_stored(each) for each in data] if isinstance(data, list) else data


def _battle(battle):
    return Fields(
        place=battle.place,
        status=battle.status,
        settled_by=battle.settled_by,
        due=battle.due_at,
        meeting=(battle.meet_at, battle.meet_place),
        verdict=_stored(battle.verdict),
        parties={
            party.key: Fields(
                players=sorted(map(str, party.players.all())),
                report=_stored(party.report),
                story=party.story,
                confirmed=party.has_confirmed,
                objection=party.dispute,
            )
            for party in battle.parties.all()
        },
    )


def _uploads(campaign):
    for model in apps.get_models():
        names = [field.name for field in model._meta.fields if isinstance(field, FileField)]
        for row in _rows(model._meta.label, campaign) if names else ():
            for file in filter(None, (getattr(row, name) for name in names)):
                with file.open("rb"):
                    yield sha256(file.read()).hexdigest()


def play_on(master):
    """The master lets invasions' reports stand and ends the open turn. Gives what came of it."""
    campaign = master.campaign
    campaign.refresh_from_db()
    turn, found = campaign.turn, Fields()
    for battle in campaign.battles.open().filter(turn=None):
        if battle.is_whole:
            ruling.approve(master, battle, battle.revision, "It stands")
    tick(campaign)
    if turn:
        if turn.phase == "orders":
            _end_phase(master)
            found["after_movement"] = _position(campaign)
        for battle in turn.battles.open().exclude(status="confirming"):
            if battle.has_reports:
                ruling.give_verdict(master, battle, battle.revision, _verdict(battle), "I saw it")
        _end_phase(master)
        found["events"] = _events(turn)
        found["battles"] = {b.place: (b.status, b.settled_by) for b in turn.battles.all()}
    return plain(Fields(found, position=_position(campaign)))


def _end_phase(master):
    mastering.resolve_now(master, mastering.phase_key(master.campaign.turn), "Time is up", "dice")
    tick(master.campaign)


def _verdict(battle):
    winner = {"winner": max(party.key for party in battle.parties.all())}
    return winner if battle.campaign.ruleset == "grid" else winner | {"result": "victory"}


def roll_back(master):
    """Gives the first turn again, with the orders that were given in it."""
    rewinding.roll_back(master, rewinding.stage_key(master.campaign), 1, "Once more")
    return plain(_position(master.campaign))
