"""The cards on a battle's pages for what its players add to it."""

from typing import Any

from django import template

from campaign.battles import army_lists, attachments
from campaign.battles.file_forms import AttachmentForm, files_title
from campaign.battles.kinds import kind_of
from campaign.battles.models import Attachment, Battle
from campaign.battles.rights import may_rule

register = template.Library()


@register.inclusion_tag("battles/_attachments.html", takes_context=True)
def attached_files(context: template.Context, battle: Battle) -> dict[str, Any]:
    seat = context["request"].seat
    files = list(Attachment.objects.filter(party__battle=battle).select_related("party__side"))
    if files and not attachments.may_see_files(seat, battle):
        return {}
    rules = bool(files) and may_rule(seat, battle)
    may_attach = attachments.may_attach(seat, battle) and not battle.campaign.archived_at
    return {
        "csrf_token": context.get("csrf_token"),
        "battle": battle,
        "title": files_title(battle),
        "on_screen": kind_of(battle).is_played_on_screen(battle),
        "files": [
            (file, rules or attachments.is_his_to_remove(seat, file, battle)) for file in files
        ],
        "form": AttachmentForm(battle) if may_attach else None,
    }


@register.inclusion_tag("battles/_army_lists.html", takes_context=True)
def attached_lists(context: template.Context, battle: Battle) -> dict[str, Any]:
    seat = context["request"].seat
    by_party = army_lists.lists_by_party(seat, battle)
    lists = [each for brought in by_party for each in brought.lists]
    is_live = not battle.campaign.archived_at
    return {
        "csrf_token": context.get("csrf_token"),
        "battle": battle,
        "by_party": by_party,
        "may_send": is_live and army_lists.may_send(seat, battle),
        "has_own": any(each.sender_id == seat.pk for each in lists),
        "removable": [
            each for each in lists if is_live and army_lists.may_withdraw(seat, battle, each)
        ],
    }
