from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.utils import filter_users_by_email, has_verified_email, perform_login
from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts import actions
from accounts.adapter import UNCONFIRMED_SESSION_KEY
from accounts.fields import LineField
from accounts.middleware import browser_language, browser_zone
from accounts.models import User
from accounts.zones import city, zone_choices


class NameField(LineField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Your name"),
            help_text=_("As the other players will see it."),
            max_length=80,
            widget=forms.TextInput({"autocomplete": "name"}),
        )


def free_address(email: str, user: User) -> str:
    """The address as allauth stores it, unless it is another user's."""
    email = email.lower()
    if email and _is_anothers(email, user):
        raise forms.ValidationError(gettext("Another account has this address."))
    return email


def _is_anothers(email: str, user: User) -> bool:
    return any(other.pk != user.pk for other in filter_users_by_email(email))


class SignInForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or e-mail")
        self.fields["login"].widget.attrs |= {"autocomplete": "username", "autocapitalize": "none"}
        self.fields["password"].help_text = ""


class CorrectAddressForm(SignInForm):
    """Signs in with a new address in place of one that was never confirmed."""

    address = forms.EmailField(label=_("The right address"), max_length=254)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username")
        self.fields["address"].initial = self.request.session.get(UNCONFIRMED_SESSION_KEY)

    def clean(self) -> Any:
        cleaned = super().clean()
        if self.user and has_verified_email(self.user):
            text = gettext("Your address is confirmed already. Sign in to change it.")
            raise forms.ValidationError(text)
        return cleaned

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> Any:
        address = self.cleaned_data["address"].lower()
        if not _is_anothers(address, self.user):
            if address != self.user.email:
                actions.replace_address(self.user, address)
            return perform_login(request, self.user, redirect_url=redirect_url)
        # As at sign-up, only the address's owner learns that it has an account.
        if ratelimit.consume(request, action="confirm_email", key=address):
            get_adapter().send_account_already_exists_mail(address)
        request.session[UNCONFIRMED_SESSION_KEY] = address
        return get_adapter().respond_email_verification_sent(request, None)


class SignUpForm(allauth_forms.SignupForm):  # type: ignore[misc]
    name = NameField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Username")
        self.fields["username"].help_text = _("One word, for signing in.")
        self.fields["username"].widget.attrs["autocapitalize"] = "none"
        email = self.fields["email"]
        email.label = _("E-mail") if email.required else _("E-mail (optional)")
        self.fields["password1"].help_text = _("At least 8 characters, and not only digits.")
        self.order_fields(["name", "username", "email", "password1"])

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.browser_language = browser_language(request)
        user.browser_time_zone = browser_zone(request)
        user.save()


class ProfileForm(forms.Form):
    name = NameField()
    email = forms.EmailField(label=_("E-mail (optional)"), required=False, max_length=254)
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("As in my browser")), *settings.LANGUAGES],
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        required=False,
        help_text=_("Deadlines are shown in it, on the site and in mail."),
    )
    is_unnamed = forms.BooleanField(
        label=_("Do not name me in public"),
        required=False,
        help_text=_(
            "Public pages, feeds and chat groups leave out your name, "
            "and the stories and photographs of your battles."
        ),
    )

    def __init__(self, data: Any, user: User) -> None:
        initial = {field: getattr(user, field) for field in self.base_fields}
        super().__init__(data, initial=initial | {"name": str(user)})
        self.user = user
        if settings.MAIL_ENABLED:
            del self.fields["email"]  # allauth's page changes it, with a confirmation
        zone_field: Any = self.fields["time_zone"]
        zone_field.choices = [
            ("", self._browser_zone_label()),
            *zone_choices(get_language(), user.time_zone),
        ]

    def _browser_zone_label(self) -> str:
        label, zone = gettext("As in my browser"), self.user.browser_time_zone
        return f"{label} ({city(zone, get_language())})" if zone else label

    def clean_email(self) -> str:
        return free_address(self.cleaned_data["email"], self.user)
