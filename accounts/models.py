import unicodedata
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

NAMING_FIELDS = ("name", "username", "email")


class User(AbstractUser):
    name = models.CharField(_("name"), max_length=80, blank=True)
    # Empty until the user chooses; till then what his browser last said stands in.
    language = models.CharField(_("language"), max_length=8, blank=True, choices=settings.LANGUAGES)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    browser_language = models.CharField(max_length=8, blank=True, editable=False)
    browser_time_zone = models.CharField(max_length=64, blank=True, editable=False)
    seen_at = models.DateTimeField(null=True, editable=False)
    # Where he was going when he was stopped to confirm his address.
    destination = models.TextField(blank=True, editable=False)
    # Every name and address that he has had, so that deleting the account finds them in the logs.
    known_as = models.JSONField(default=list, editable=False)
    is_unnamed = models.BooleanField(_("not named in public"), default=False)
    may_start_campaigns = models.BooleanField(
        _("may start campaigns"),
        default=False,
        help_text=_("Matters when the site’s policy lets only chosen users start them."),
    )

    def __str__(self) -> str:
        return self.name or self.username

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is None or set(fields).intersection(NAMING_FIELDS):
            self.known_as = self.names
            options["update_fields"] = fields and [*fields, "known_as"]
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        namesakes = usernames_like(self.username or "")
        if namesakes and self.pk not in namesakes:
            raise ValidationError({"username": gettext("Another account has this username.")})

    @property
    def names(self) -> list[str]:
        """His names and addresses, past and present."""
        present = (getattr(self, field) for field in NAMING_FIELDS)
        return list(dict.fromkeys(filter(None, [*self.known_as, *present])))

    @property
    def last_seen(self) -> datetime | None:
        return max(filter(None, [self.seen_at, self.last_login]), default=None)


def usernames_like(typed: str) -> dict[int, str]:
    """The usernames that differ from this one by case at most, by their users' ids.

    They are compared here because SQLite folds the case of ASCII only.
    """
    folded = _fold(typed)
    usernames = User.objects.values_list("pk", "username")
    return {pk: username for pk, username in usernames if _fold(username) == folded}


def _fold(username: str) -> str:
    return unicodedata.normalize("NFKC", username).casefold()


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
