from typing import Any

from django import template

from campaign.battles.actions.talking import can_reach_opponent
from campaign.battles.forms import NoteForm
from campaign.battles.models import Battle, Note
from campaign.people.models import Contact

register = template.Library()


@register.inclusion_tag("battles/_messages.html", takes_context=True)
def message_box(context: template.Context, battle: Battle) -> dict[str, Any]:
    """For a page that only the battle's sides or its masters can open."""
    seat = context["request"].seat
    party = battle.party_played_by(seat)
    may_write = party is not None and can_reach_opponent(party) and not battle.campaign.archived_at
    others = party.opposing_players if party and may_write else []
    return {
        "csrf_token": context.get("csrf_token"),
        "battle": battle,
        "seat": seat,
        "notes": Note.objects.filter(party__battle=battle).select_related("author", "party__side"),
        "contacts": Contact.objects.filter(user__in=[each.user_id for each in others]),
        "form": NoteForm() if may_write else None,
    }
