from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.models import Membership, Side
from campaign.setup.forms.base import RowForm, all_valid, require_distinct


class SideForm(RowForm):
    class Meta:
        model = Side
        fields = ["name", "colour", "emblem", "is_automated"]
        widgets = {"colour": forms.ColorInput, "emblem": forms.RadioSelect}
        help_texts = {"is_automated": ""}


def side_forms(master: Membership, **data: Any) -> list[SideForm]:
    sides = master.campaign.sides.all()
    rows = [SideForm(instance=side, prefix=f"side-{side.key}", **data) for side in sides]
    if all_valid(*rows):
        require_distinct(rows)
    return rows


class OwnSideForm(forms.Form):
    side = forms.ChoiceField(
        label=_("Your own part"),
        required=False,
        help_text=_("If you play, everyone is told so, and your own pages stay under the fog."),
    )

    def __init__(self, master: Membership, **kwargs: Any) -> None:
        super().__init__(initial={"side": master.side.key if master.side else ""}, **kwargs)
        field: Any = self.fields["side"]
        plays = gettext("I play for %(side)s")
        field.choices = [
            ("", gettext("I only referee")),
            *((side.key, plays % {"side": side}) for side in master.campaign.sides.all()),
        ]
