"""A battle's photographs and replays: who may see them, and how they are sent.

Pages outside the battle's own show only `photographs_of`, and only for a battle whose story their
reader may read.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import FileResponse

from campaign.battles.models import Attachment, Battle
from campaign.battles.rights import may_rule
from campaign.core.files import send_file
from campaign.core.models import Campaign, Membership

FILES_A_PARTY = 6
# A screenshot is evidence and must stay legible. A photograph has to fit an export by the hundred.
SCREENSHOT_SIDE = 2560
PHOTOGRAPH_SIDE = 1600
REPLAY_SUFFIXES = (
    *(".zip", ".7z", ".rar", ".rec", ".rep", ".replay", ".sav"),
    *(".aoe2record", ".mgx", ".mgz", ".sc2replay", ".w3g"),
)


def photographs(campaign: Campaign) -> QuerySet[Attachment]:
    """The pictures that their senders gave to go with the story."""
    found = Attachment.objects.filter(party__battle__campaign=campaign)
    return found.filter(is_picture=True, is_shared=True).select_related("party__side")


def photographs_of(campaign: Campaign, battles: Iterable[Battle]) -> dict[int, list[Attachment]]:
    """Those of these battles, by the battle's id, in one query."""
    found = defaultdict(list)
    for photograph in photographs(campaign).filter(party__battle__in=list(battles)):
        found[photograph.party.battle_id].append(photograph)
    return dict(found)


def send(attachment: Attachment) -> FileResponse:
    """The file itself. The view must have checked who asks."""
    return send_file(attachment.file, download_as="" if attachment.is_picture else attachment.name)


def may_see_files(seat: Membership, battle: Battle) -> bool:
    """Whether he sees all of a battle's files, shared or not."""
    return seat.campaign.has_ended or battle.is_known_to(seat) or may_rule(seat, battle)


def may_attach(seat: Membership, battle: Battle) -> bool:
    """Even once the campaign has ended, which its last battle may bring about at once."""
    party = battle.party_played_by(seat)
    return party is not None and not party.is_unaware and not battle.is_rolled_back


def is_his_to_remove(seat: Membership, attachment: Attachment, battle: Battle) -> bool:
    """A sender may always take a picture back, and a replay until the battle is settled."""
    return attachment.sender_id == seat.pk and (attachment.is_picture or battle.is_open)
