"""Where allauth's behaviour is fitted to the site."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.stages import EmailVerificationStage
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.signup import may_sign_up

# The page that follows says as much, and the toast would cover its buttons.
UNSPOKEN = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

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


class VerificationStage(EmailVerificationStage):  # type: ignore[misc]
    """Never locks out the owner, who must mend the mail, or a user with no address to confirm."""

    def handle(self) -> tuple[HttpResponse | None, bool]:
        user = self.login.user
        if user and (user.is_superuser or not EmailAddress.objects.filter(user=user).exists()):
            return None, True
        outcome: tuple[HttpResponse | None, bool] = super().handle()
        return outcome
