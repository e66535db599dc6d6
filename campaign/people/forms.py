import re
from typing import Any

from allauth.account.fields import PasswordField, SetPasswordField
from allauth.account.forms import ReauthenticateForm
from django import forms
from django.core.validators import validate_email
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaign.core.forms import LineField, SeenForm, fingerprint, offer, reason_field
from campaign.core.models import Campaign, Membership, Side
from campaign.people.actions import seating
from campaign.people.availability import towns_around
from campaign.people.models import Town
from campaign.ui.widgets import DateInput, Segmented

Role = Membership.Role

LONGEST_ADDRESS = 254


def role_field() -> forms.ChoiceField:
    roles = [(role.value, role.label) for role in (Role.PLAYER, Role.SPECTATOR, Role.MASTER)]
    return forms.ChoiceField(label=_("Role"), choices=roles, initial=Role.PLAYER, widget=Segmented)


def side_field(campaign: Campaign, empty: str, keep: Side | None = None) -> forms.Field:
    """The sides that are still in the war, and `keep` in any case."""
    sides = campaign.sides.filter(is_out=False) | campaign.sides.filter(pk=keep.pk if keep else 0)
    return forms.ModelChoiceField(
        sides, label=_("Side"), required=False, empty_label=empty, to_field_name="key"
    )


class InviteForm(forms.Form):
    role = role_field()
    addresses = forms.CharField(
        label=_("E-mail addresses (optional)"),
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "none", "spellcheck": "false"}),
        help_text=_("Each gets a personal invitation. Leave this empty to make a link to share."),
    )

    def __init__(self, campaign: Campaign, **posted: Any) -> None:
        super().__init__(auto_id="invite_%s", **posted)
        self.fields["side"] = side_field(campaign, gettext("No side yet"))
        self.order_fields(["role", "side", "addresses"])

    def clean_addresses(self) -> list[str]:
        # A mail program copies an address as `Name <address>`.
        text = re.sub(r"[^,;\n<>@]*<([^<>]*)>", r" \1 ", self.cleaned_data["addresses"])
        addresses = list(dict.fromkeys(re.findall(r"[^\s,;]+", text.lower())))
        if wrong := [address for address in addresses if not _is_address(address)]:
            message = gettext("This is not an e-mail address: %(text)s")
            raise forms.ValidationError(message, params={"text": ", ".join(wrong)})
        return addresses


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except forms.ValidationError:
        return False
    return len(text) <= LONGEST_ADDRESS


class HolderForm(SeenForm):
    """An act on a seat, which is refused if it has changed hands, role or side meanwhile."""

    reason = reason_field(required=False)

    def __init__(self, seat: Membership, **posted: Any) -> None:
        self.holder = fingerprint(seat.joined_at.timestamp(), seat.role, seat.side_id)
        super().__init__(initial={"seen": self.holder}, **posted)

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.pop("seen", "") != self.holder:
            raise forms.ValidationError(
                gettext("This seat has changed hands, role or side. Reload the page.")
            )
        return self.cleaned_data


class SeatForm(HolderForm):
    role = role_field()

    def __init__(self, seat: Membership, **posted: Any) -> None:
        super().__init__(seat, **posted)
        self.initial.update(role=seat.role, side=seat.side)
        self.fields["side"] = side_field(seat.campaign, gettext("No side"), keep=seat.side)
        self.fields["side"].help_text = gettext(
            "A player who changes sides keeps what he knows. His open battles are drawn again."
        )
        self.order_fields(["role", "side", "reason"])

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if cleaned.get("role") == Role.SPECTATOR:
            cleaned["side"] = None
        return cleaned


class ReplaceForm(HolderForm):
    address = forms.EmailField(
        label=_("The newcomer's e-mail (optional)"),
        required=False,
        max_length=LONGEST_ADDRESS,
        help_text=_("Leave this empty to get a link that works once."),
    )

    def __init__(self, seat: Membership, **posted: Any) -> None:
        super().__init__(seat, **posted)
        others = seat.campaign.seats.active().exclude(pk=seat.pk)
        if idle := [other.pk for other in others if seating.is_idle(other)]:
            self.fields["newcomer"] = forms.ModelChoiceField(
                others.filter(pk__in=idle),
                label=gettext("Who takes the seat"),
                required=False,
                empty_label=gettext("Someone new, by invitation"),
                to_field_name="key",
            )
        self.order_fields(["newcomer", "address", "reason"])

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if "newcomer" in self.data and self.data["newcomer"] and "newcomer" not in self.fields:
            raise forms.ValidationError(gettext("That person can no longer take this seat."))
        if cleaned.get("newcomer") and cleaned.get("address"):
            raise forms.ValidationError(gettext("Choose a member or give an address, not both."))
        return cleaned


class ApplicationForm(forms.Form):
    note = forms.CharField(
        label=_("A few words for the masters (optional)"),
        required=False,
        max_length=500,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, campaign: Campaign, **posted: Any) -> None:
        super().__init__(**posted)
        self.fields["side"] = side_field(campaign, gettext("Any side"))
        self.order_fields(["side", "note"])


class SideForm(forms.Form):
    def __init__(self, campaign: Campaign, empty: str, **options: Any) -> None:
        super().__init__(**options)
        self.fields["side"] = side_field(campaign, empty)


class ContactForm(forms.Form):
    contact = LineField(
        label=_("Phone, messenger or address"),
        required=False,
        max_length=200,
        help_text=_("Only your opponent sees it, while your battle is open. It may stay empty."),
    )


class TownsForm(forms.Form):
    known = forms.MultipleChoiceField(
        label=_("Towns"), required=False, widget=forms.CheckboxSelectMultiple
    )
    typed = LineField(
        label=_("Add towns"),
        required=False,
        max_length=500,
        help_text=_("Separate them by commas."),
    )

    def __init__(self, user: User, **posted: Any) -> None:
        super().__init__(initial={"known": [town.name for town in user.towns.all()]}, **posted)
        if towns := towns_around(user):
            offer(self.fields["known"], [(name, name) for name in towns])
        else:
            del self.fields["known"]

    def clean_typed(self) -> list[str]:
        names = [name.strip() for name in re.split("[,;]", self.cleaned_data["typed"])]
        longest = Town._meta.get_field("name").max_length or 0
        if any(len(name) > longest for name in names):
            message = gettext("A town's name can have at most %(limit)s characters.")
            raise forms.ValidationError(message, params={"limit": longest})
        return names

    def names(self) -> list[str]:
        return [*self.cleaned_data.get("known", []), *self.cleaned_data["typed"]]


class AbsenceForm(forms.Form):
    first_day = forms.DateField(label=_("First day"), widget=DateInput)
    last_day = forms.DateField(label=_("Last day"), widget=DateInput)


class NewPasswordForm(forms.Form):
    password = SetPasswordField(label=_("New password"))

    def __init__(self, user: User | None, **posted: Any) -> None:
        super().__init__(**posted)
        field: Any = self.fields["password"]
        field.user, field.help_text = user, gettext("At least 8 characters, and not only digits.")


class DeleteAccountForm(ReauthenticateForm):  # type: ignore[misc]
    """Wrong passwords count towards the same limit as at sign-in."""

    password = PasswordField(label=_("Your password"), autocomplete="current-password")

    def __init__(self, user: User, **posted: Any) -> None:
        super().__init__(user=user, **posted)
        if not user.has_usable_password():
            del self.fields["password"]
