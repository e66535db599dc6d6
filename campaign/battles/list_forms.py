"""Forms that take an army list."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaign.core import rates
from campaign.core.forms import LineField, SeenForm, offer
from campaign.core.refusals import Refusal
from campaign.readers import limits
from campaign.readers.lists.reader import read_list
from campaign.readers.lists.values import Reading
from campaign.ui.help import with_limits


class ListForm(forms.Form):
    file = forms.FileField(label=_("A list builder's file"), required=False, max_length=255)
    text = forms.CharField(
        label=_("Or the list as text"), required=False, widget=forms.Textarea({"rows": 6})
    )
    name = LineField(
        label=_("The list's name"),
        required=False,
        max_length=limits.NAME_LENGTH,
        help_text=_("Leave it empty to take the name from the list."),
    )
    total = forms.IntegerField(
        label=_("Total points"),
        required=False,
        min_value=0,
        max_value=limits.LIST_POINTS,
        help_text=_("Only if the site finds no total, or misreads the text."),
    )

    def __init__(self, user: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.user = user
        quotas = gettext(
            "Up to %(size)s MB (%(unpacked)s MB unpacked), %(units)s units "
            "and %(rate)s uploads an hour."
        ) % {
            "size": limits.LIST_BYTES // limits.MEGABYTE,
            "unpacked": limits.LIST_UNPACKED_BYTES // limits.MEGABYTE,
            "units": limits.LIST_UNITS,
            "rate": rates.UPLOADS_AN_HOUR,
        }
        formats = gettext("BattleScribe or New Recruit (.ros, .rosz, JSON), or text.")
        self.fields["file"].help_text = with_limits(formats, quotas)
        self.fields["text"].help_text = gettext(
            "Paste what your list builder exports, up to %(limit)s characters."
        ) % {"limit": limits.LIST_CHARACTERS}

    def reading(self) -> Reading:
        """Read the list, or refuse. It counts an upload, so call it outside a transaction."""
        found, typed = self._found(), self.cleaned_data["total"]
        found = replace(found, name=self.cleaned_data["name"] or found.name)
        if typed is None and found.total is None and not found.units:
            raise Refusal(
                gettext(
                    "The site found no units with points in this text. "
                    "Type its total, or 0 if the game has no points, and it is kept as text."
                )
            )
        if typed is None or typed == found.total:
            return found
        if found.total is None:
            return replace(found, total=typed or None)
        if not found.text:
            text = gettext("The list itself gives %(total)s points. Leave the total empty.")
            raise Refusal(text % {"total": found.total})
        return Reading(name=found.name, total=typed or None, text=found.text)

    def _found(self) -> Reading:
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(file) == bool(text):
            raise Refusal(gettext("Give one list: either a file or a text."))
        rates.count_upload(self.user.pk)
        return read_list(file.read(limits.LIST_BYTES + 1) if file else text)


class BattleListForm(SeenForm, ListForm):
    kept = forms.ChoiceField(label=_("One of my lists"), required=False)
    keep = forms.BooleanField(label=_("Keep it to use again"), required=False)
    field_order = ["kept", "file", "text", "name", "total", "keep"]

    def __init__(self, user: User, **kwargs: Any) -> None:
        super().__init__(user, **kwargs)
        self.lists = {each.key: each for each in user.kept_lists.all()}
        choices = [(key, each.caption) for key, each in self.lists.items()]
        offer(self.fields["kept"], [("", gettext("A new list")), *choices])
        if not self.lists:
            self.fields["kept"].widget = forms.HiddenInput()

    def reading(self) -> Reading:
        given = self.cleaned_data
        if not given["kept"]:
            return super().reading()
        if given["file"] or given["text"] or given["total"] is not None:
            raise Refusal(gettext("Choose one of your lists or give a new one, but not both."))
        found = self.lists[given["kept"]].reading
        return replace(found, name=given["name"] or found.name)
