"""Adding and removing a battle's photographs and replays."""

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from campaign.battles import attachments
from campaign.battles.kinds import kind_of
from campaign.battles.models import Attachment, Battle
from campaign.battles.rights import may_rule
from campaign.core import audit, uploads
from campaign.core.locking import acting
from campaign.core.models import Membership
from campaign.core.pictures import PHOTOGRAPH_SUFFIXES
from campaign.core.refusals import Refusal


def attach(
    seat: Membership, battle: Battle, file: UploadedFile, is_shared: bool = False
) -> Attachment:
    uploads.admit(seat, file)
    suffix, on_screen = uploads.suffix_of(file), kind_of(battle).is_played_on_screen(battle)
    is_picture = suffix in PHOTOGRAPH_SUFFIXES or not on_screen
    if not is_picture and suffix not in attachments.REPLAY_SUFFIXES:
        raise Refusal(_("This type of file cannot be attached. Put it in a zip archive."))
    side = attachments.SCREENSHOT_SIDE if on_screen else attachments.PHOTOGRAPH_SIDE
    content = uploads.redrawn(file, side) if is_picture else file
    with acting(seat) as campaign:
        battle = campaign.battles.with_parties().get(pk=battle.pk)
        party = battle.party_played_by(seat)
        if party is None or not attachments.may_attach(seat, battle):
            raise Refusal(_("You do not play this battle."))
        if party.attachments.count() >= attachments.FILES_A_PARTY:
            text = _("A side may attach %(files)s files to a battle.")
            raise Refusal(text % {"files": attachments.FILES_A_PARTY})
        return party.attachments.create(
            sender=seat,
            user=seat.user,
            name=file.name or "",
            is_picture=is_picture,
            is_shared=is_picture and is_shared,
            file=content,
            size=content.size or 0,
        )


def detach(seat: Membership, attachment: Attachment) -> None:
    with acting(seat):
        found = Attachment.objects.filter(pk=attachment.pk).first()
        if found is None:
            raise Refusal(_("This file can no longer be removed."))
        battle = found.party.battle
        if not attachments.is_his_to_remove(seat, found, battle):
            if not may_rule(seat, battle):
                raise Refusal(_("This file can no longer be removed."))
            template = gettext_noop("Removed the file %(name)s from the battle at %(place)s")
            audit.log(seat, template, name=found, place=battle.place)
        found.delete()


def sent_by(user: User) -> Q:
    """Finds his files or lists. Those of a loaded campaign name only a seat, which he holds."""
    return Q(user=user) | Q(user=None, sender__user=user)


def erase_attachments(user: User) -> None:
    Attachment.objects.filter(sent_by(user)).delete()
