"""What a turn's battles tell its aftermath, in regiments or in points."""

from dataclasses import replace

from campaign.battles.models import Battle
from campaign.core.models import Turn
from campaign.map.world import is_in_points
from campaign.provinces.battles import points_records, records
from campaign.provinces.values import Results

# The war's own battles. Its invasions and friendlies have other kinds.
KINDS = (records.KIND, points_records.KIND)


def results_of(turn: Turn) -> Results:
    battles = turn.battles.filter(kind__in=KINDS).with_parties()
    in_points = is_in_points(turn.campaign)
    if not in_points:
        battles = battles.prefetch_related("wounded")
    settled = [battle for battle in battles if battle.status == Battle.Status.SETTLED]
    carried = tuple(battle.subject for battle in battles if battle.status != Battle.Status.SETTLED)
    if in_points:
        reports = {battle.subject: points_records.report_of(battle) for battle in settled}
        return Results(reports=reports, carried=carried)
    ambushes = {
        battle.subject: party.choice["figures"]
        for battle in battles
        for party in battle.parties.all()
        if party.choice is not None
    }
    reports = {
        battle.subject: records.report_of(
            battle, {w.regiment: w.count for w in battle.wounded.all()}
        )
        for battle in settled
    }
    return Results(ambushes=ambushes, reports=reports, carried=carried)


def with_report(results: Results, battle: Battle) -> Results:
    """A past turn's results, with this battle's amended report in place of its old one."""
    if battle.kind == points_records.KIND:
        new = points_records.report_of(battle)
    else:
        old, new = results.reports[battle.subject], records.report_of(battle)
        # A master's number of wounded was given for the old losses of a regiment.
        wounded = {
            key: count
            for key, count in old.wounded.items()
            if all(half.of(key) == new.halves[p].of(key) for p, half in old.halves.items())
        }
        new = replace(new, wounded=wounded)
    return replace(results, reports=results.reports | {battle.subject: new})
