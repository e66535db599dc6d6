"""The form of a battlefield, with its picture."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core import uploads
from campaign.core.forms import SeenForm
from campaign.core.pictures import PHOTOGRAPH_SUFFIXES
from campaign.invasions.actions.files import fingerprint_of
from campaign.invasions.models import Battlefield
from campaign.ui.help import with_limits


class BattlefieldForm(SeenForm, forms.ModelForm[Battlefield]):
    upload = forms.FileField(label=_("Picture"), required=False)
    remove_picture = forms.BooleanField(label=_("Remove the picture"), required=False)

    class Meta:
        model = Battlefield
        fields = ["name", "terrain", "fortress", "crossings", "is_standard"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        upload = self.fields["upload"]
        upload.widget.attrs["accept"] = ",".join(PHOTOGRAPH_SUFFIXES)
        quotas = gettext("Up to %(size)s MB and %(rate)s uploads an hour.") % uploads.limits()
        upload.help_text = with_limits(gettext("PNG, JPEG, WebP, HEIC or AVIF."), quotas)
        self.initial["seen"] = fingerprint_of(self.instance)
        if not self.instance.picture:
            del self.fields["remove_picture"]
