"""The form that attaches a photograph or a replay."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.battles import attachments
from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle
from campaign.core import uploads
from campaign.core.pictures import PHOTOGRAPH_SUFFIXES
from campaign.ui.help import with_limits


def files_title(battle: Battle) -> str:
    on_screen = kind_of(battle).is_played_on_screen(battle)
    return gettext("Screenshots and replays") if on_screen else gettext("Photographs")


class AttachmentForm(forms.Form):
    file = forms.FileField(label=_("A photograph"), max_length=255)
    is_shared = forms.BooleanField(
        label=_("Show the picture with the story"),
        required=False,
        initial=True,
        help_text=_(
            "Then whoever may read the battle's story sees it: in the gazette, on players' pages, "
            "and without signing in if the campaign has a public page. Otherwise only the "
            "battle's sides and the masters do, and all members once the campaign ends."
        ),
    )

    def __init__(self, battle: Battle, **kwargs: Any) -> None:
        super().__init__(auto_id="attach_%s", **kwargs)
        self.title = files_title(battle)
        file = self.fields["file"]
        suffixes: tuple[str, ...] = PHOTOGRAPH_SUFFIXES
        if kind_of(battle).is_played_on_screen(battle):
            suffixes += attachments.REPLAY_SUFFIXES
            file.label = gettext("A screenshot or a replay")
            formats = gettext("PNG, JPEG, WebP, HEIC or AVIF, or a replay (%(replays)s).") % {
                "replays": " ".join(attachments.REPLAY_SUFFIXES)
            }
        else:
            formats = gettext("PNG, JPEG, WebP, HEIC or AVIF.")
        file.widget.attrs["accept"] = ",".join(suffixes)
        quotas = gettext(
            "Up to %(size)s MB each, %(files)s files a side and %(rate)s uploads an hour."
        ) % {**uploads.limits(), "files": attachments.FILES_A_PARTY}
        file.help_text = with_limits(formats, quotas)
