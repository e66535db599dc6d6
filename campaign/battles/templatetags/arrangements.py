from typing import Any

from django import template

from campaign.battles import meetings, summonses
from campaign.battles.models import Party, Summons
from campaign.people.availability import Availability

register = template.Library()


@register.inclusion_tag("battles/_arrangements.html", takes_context=True)
def arrangements(
    context: template.Context, party: Party, plays: bool, summons: Summons | None
) -> dict[str, Any]:
    """The card on a battle's page that says when and where it is played, and by whom."""
    battle, seat = party.battle, context["request"].seat
    if not battle.is_open or battle.is_whole:
        return {}
    known = Availability(battle.campaign, battle.due_at)
    opponents = party.opposing_players
    return {
        "csrf_token": context.get("csrf_token"),
        "battle": battle,
        "party": party,
        "plays": plays,
        "may_meet": meetings.may_meet(battle),
        "is_agreed": meetings.is_agreed(battle),
        "seen": meetings.proposal_of(battle),
        "shared_towns": known.shared_towns(seat, opponents) if plays else [],
        "opponents": [
            {"seat": each, "towns": known.towns(each), "absences": known.absences(each)}
            for each in opponents
        ],
        # While he is asked whether he will play, that card has the button.
        "may_pass": summonses.may_pass(battle) and summons is None,
        "if_passed": summonses.if_passed_text(party),
        "picks": _picks(party),
    }


def _picks(party: Party) -> list[dict[str, Any]]:
    # The name of a roll tells the province.
    if not party.draw or party.is_veiled:
        return []
    seats = {seat.key: seat for seat in party.battle.campaign.seats.select_related("user")}
    return [
        {
            "roll": pick["roll"],
            "among": [seats[key] for key in pick["among"]],
            "drawn": seats[pick["drawn"]],
        }
        for pick in party.draw
    ]
