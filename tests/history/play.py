"""Wars with a past, and exports to take apart."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from campaign.battles.actions import ruling
from campaign.core.rulesets import turn_ruleset_of
from campaign.history import archive
from campaign.history.actions import amending, rewinding
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.turns.actions import mastering
from tests.support import war
from tests.support.cast import tick


def state_of(campaign):
    campaign.refresh_from_db()
    return turn_ruleset_of(campaign).read_state(campaign)


def step(master, unplayed=""):
    campaign = master.campaign
    campaign.refresh_from_db()
    mastering.resolve_now(master, mastering.phase_key(campaign.turn), "A test", unplayed)
    tick(campaign)


def pass_turns(cast, count=1):
    for _ in range(count):
        step(cast.master)


def half(**fallen):
    regiments = {key: rules.RegimentReport(fallen=count) for key, count in fallen.items()}
    return codec.dump(rules.Half(regiments=regiments))


def win_dale(cast, red=2, blue=20, result="victory"):
    """Red takes Dale, and the turn closes. Nobody's wounded recover in this war."""
    battle = war.fight(cast)
    war.report(cast.player, battle, "We came at dawn.", r1a=red)
    war.report(cast.enemy, battle, b1a=blue)
    verdict = {"result": result, "winner": "red"}
    ruling.give_verdict(cast.master, battle, battle.revision, verdict, "As played")
    tick(cast.campaign)
    return war.battle_at(cast, "d")


def roll_back(cast, number):
    cast.campaign.refresh_from_db()
    rewinding.roll_back(cast.master, rewinding.stage_key(cast.campaign), number, "A wrong order")
    tick(cast.campaign)


def changes_of(cast, battle):
    cast.campaign.refresh_from_db()
    return amending.reckon(cast.campaign, amending.draft_of(battle))[1]


def apply(cast, battle):
    cast.campaign.refresh_from_db()
    seen = amending.seen_key(cast.campaign, amending.draft_of(battle))
    amending.apply(cast.master, battle, seen, "A slip of the thumb")
    tick(cast.campaign)


def end(cast):
    mastering.end(cast.master, [cast.player.side], "Time is up")
    cast.campaign.refresh_from_db()


def exported(master):
    file = BytesIO()
    archive.export_for(master, file)
    return file.getvalue()


def unpacked(data):
    """Each table as a list of rows, and every other member as bytes."""
    with ZipFile(BytesIO(data)) as file:
        members = {name: file.read(name) for name in file.namelist()}
    return {
        name.removeprefix("tables/").removesuffix(".jsonl"): (
            [json.loads(line) for line in body.splitlines()] if name.endswith(".jsonl") else body
        )
        for name, body in members.items()
    }


def packed(content):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as file:
        for name, body in content.items():
            if isinstance(body, list):
                file.writestr(f"tables/{name}.jsonl", "".join(json.dumps(r) + "\n" for r in body))
            else:
                file.writestr(name, body)
    return data.getvalue()


def load(data, user):
    return archive.load(BytesIO(data), user)
