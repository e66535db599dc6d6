"""Opening a turn's battles on the site, in regiments or in points."""

from campaign.battles.actions import opening
from campaign.battles.models import Battle
from campaign.core.models import Turn
from campaign.map.facts import map_facts_of
from campaign.provinces.battles import points_records, records
from campaign.rules import codec
from campaign.rules import provinces as rules


def open_battles(turn: Turn, progress: rules.TurnInProgress) -> list[Battle]:
    kind = points_records.KIND if progress.state.world.rules.in_points else records.KIND
    names = map_facts_of(turn.campaign).province_names
    plans = [
        opening.BattlePlan(
            subject=province,
            place=names[province],
            parties=[_party(progress, battle, party) for party in _attacker_first(battle)],
        )
        for province, battle in progress.battles.items()
    ]
    return opening.open_battles(
        turn.campaign, kind, plans, dice=turn.dice, due_at=turn.battles_due, turn=turn
    )


def _attacker_first(battle: rules.Battle) -> list[str]:
    return sorted(battle.parties, key=lambda key: key not in (battle.attacker, battle.ambusher))


def _party(progress: rules.TurnInProgress, battle: rules.Battle, key: str) -> opening.PartyPlan:
    chooses = battle.awaits_commitment and key == battle.ambusher
    if battle.awaits_commitment and not chooses:
        return opening.PartyPlan(key=key, briefing={}, is_unaware=True)
    brief = rules.brief_in_points if progress.state.world.rules.in_points else rules.brief
    briefing = codec.dump(brief(progress, battle.province, key))
    return opening.PartyPlan(key=key, briefing=briefing, must_choose=chooses)
