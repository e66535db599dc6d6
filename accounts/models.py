from datetime import datetime

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    name = models.CharField(_("name"), max_length=80, blank=True)
    # Empty until the user chooses; till then what his browser last said stands in.
    language = models.CharField(_("language"), max_length=8, blank=True, choices=settings.LANGUAGES)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    browser_language = models.CharField(max_length=8, blank=True, editable=False)
    browser_time_zone = models.CharField(max_length=64, blank=True, editable=False)
    seen_at = models.DateTimeField(null=True, editable=False)
    may_start_campaigns = models.BooleanField(
        _("may start campaigns"),
        default=False,
        help_text=_("Matters when the site’s policy lets only chosen users start them."),
    )

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def last_seen(self) -> datetime | None:
        return max(filter(None, [self.seen_at, self.last_login]), default=None)


class SitePolicy(models.Model):
    """The owner's choices for the whole site: one row, or the defaults while there is none."""

    class SignUp(models.TextChoices):
        OPEN = "open", _("Anyone")
        INVITED = "invited", _("Only those with an invitation")

    class Starters(models.TextChoices):
        ANYONE = "anyone", _("Anyone with an account")
        CHOSEN = "chosen", _("Only chosen users")

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    sign_up = models.CharField(
        _("who may sign up"), max_length=8, choices=SignUp.choices, default=SignUp.OPEN
    )
    starters = models.CharField(
        _("who may start campaigns"),
        max_length=8,
        choices=Starters.choices,
        default=Starters.ANYONE,
        help_text=_("To choose a user, tick “may start campaigns” on that user’s page."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site policy")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site_policy")]

    def __str__(self) -> str:
        return gettext("Sign-up and new campaigns")

    @classmethod
    def current(cls) -> "SitePolicy":
        return cls.objects.first() or cls()
