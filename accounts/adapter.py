"""Where allauth's behaviour is fitted to the site."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.stages import EmailVerificationStage
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts import actions
from accounts.models import User, usernames_like
from accounts.signup import may_sign_up

# The page that follows says as much, and the toast would cover its buttons.
UNSPOKEN = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")
# Stands for `next` on the page that asks for a password link, which `next` would leave at once.
AFTER_RESET = "then"
# The session holds the address that waits to be confirmed under this key.
UNCONFIRMED_SESSION_KEY = "unconfirmed"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if not shallow and usernames_like(username):
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        found = list(usernames_like(credentials.get("username", "")).values())
        if len(found) == 1:
            credentials["username"] = found[0]
        user = super().authenticate(request, **credentials)
        if user is None and len(found) > 1:
            # Old accounts may differ by case alone. Django finds each by its exact name.
            return ModelBackend().authenticate(request, **credentials)
        return user

    def post_login(
        self, request: HttpRequest, user: User, *, redirect_url: str | None, **options: Any
    ) -> Any:
        request.session.pop(UNCONFIRMED_SESSION_KEY, None)
        kept = actions.take_destination(user)
        wanted = redirect_url or get_next_redirect_url(request) or kept
        return super().post_login(request, user, redirect_url=wanted, **options)

    def get_reset_password_from_key_url(self, key: str) -> str:
        wanted = get_next_redirect_url(self.request, AFTER_RESET)
        return _with_query(super().get_reset_password_from_key_url(key), "next", wanted)

    def send_account_already_exists_mail(self, email: str) -> None:
        url = self.request.build_absolute_uri(reverse("account_reset_password"))
        url = _with_query(url, AFTER_RESET, get_next_redirect_url(self.request))
        self.send_mail("account/email/account_already_exists", email, {"password_reset_url": url})

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not settings.MAIL_ENABLED:
            return
        site = {"name": _("Voevoda"), "domain": urlsplit(settings.SITE_URL).netloc}
        context = {**context, "email": email, "current_site": site}
        import_string(settings.ACCOUNT_MAIL_SENDER)(
            self.render_mail(template_prefix, email, context)
        )

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kw: Any
    ) -> None:
        if message_template not in UNSPOKEN:
            super().add_message(request, level, message_template, *args, **kw)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:profile")

    def get_login_stages(self) -> list[str]:
        ours = {"allauth.account.stages.EmailVerificationStage": f"{__name__}.VerificationStage"}
        return [ours.get(stage, stage) for stage in super().get_login_stages()]


def _with_query(url: str, name: str, value: str | None) -> str:
    return f"{url}?{urlencode({name: value})}" if value else url


class VerificationStage(EmailVerificationStage):  # type: ignore[misc]
    """Never locks out the owner, who must mend the mail, or a user with no address to confirm."""

    def handle(self) -> tuple[HttpResponse | None, bool]:
        user = self.login.user
        if user and (user.is_superuser or not EmailAddress.objects.filter(user=user).exists()):
            return None, True
        outcome: tuple[HttpResponse | None, bool] = super().handle()
        if outcome[0] is not None:
            self._wait_for_confirmation(user)
        return outcome

    def _wait_for_confirmation(self, user: User | None) -> None:
        """There is no user after a sign-up with an address that is taken."""
        self.request.session[UNCONFIRMED_SESSION_KEY] = user.email if user else self.login.email
        if user and (wanted := get_next_redirect_url(self.request)):
            actions.keep_destination(user, wanted)
