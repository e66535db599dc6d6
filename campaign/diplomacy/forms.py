from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.core.forms import LONGEST_REASON, offer
from campaign.core.models import Membership, Side
from campaign.diplomacy import limits


class WordsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends it as two.
        return str(super().to_python(value)).replace("\r\n", "\n")


class RemarkForm(forms.Form):
    body = WordsField(
        label=_("A word to your side"),
        max_length=limits.REMARK_LENGTH,
        widget=forms.Textarea({"rows": 2, "placeholder": _("A word to your side")}),
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(auto_id="council-%s", **kwargs)


class ReplyForm(forms.Form):
    body = WordsField(
        label=pgettext_lazy("of a letter", "Text"),
        max_length=limits.LETTER_LENGTH,
        widget=forms.Textarea({"rows": 6}),
    )


class SubjectForm(ReplyForm):
    subject = forms.CharField(label=_("Subject"), max_length=120)
    field_order = ["to", "subject", "body"]


class LetterForm(SubjectForm):
    to = forms.ModelMultipleChoiceField(
        Side.objects.none(),
        label=pgettext_lazy("addressees", "To"),
        to_field_name="key",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one side.")},
    )

    def __init__(self, seat: Membership, *, as_master: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        sides = seat.campaign.sides.all()
        if not as_master:
            sides = sides.filter(is_out=False).exclude(pk=seat.side_id or 0)
        offer(self.fields["to"], sides)
        if len(sides) == 1:
            self.fields["to"].initial = list(sides)


class ReturnForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=LONGEST_REASON,
        help_text=_("The sender reads it. The addressee never learns of the letter."),
    )
