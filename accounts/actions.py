from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils import timezone

from accounts.models import User


def remember_browser(user: User, language: str, zone: str) -> None:
    """Keep what the browser says, for mail. Writes only when that has changed."""
    said = {"browser_language": language, "browser_time_zone": zone}
    news = {
        field: value for field, value in said.items() if value not in ("", getattr(user, field))
    }
    if news:
        _update(user, **news)


def note_visit(user: User) -> None:
    """Writes once an hour at most, so that reading pages stays free of writes."""
    now = timezone.now()
    if user.last_seen is None or now - user.last_seen > timedelta(hours=1):
        _update(user, seen_at=now)


def keep_destination(user: User, path: str) -> None:
    """Keep it with the account, since a link in a mail often opens in another browser."""
    _update(user, destination=path)


def take_destination(user: User) -> str:
    path = user.destination
    if path:
        _update(user, destination="")
    return path


def choose_language(user: User, language: str) -> None:
    _update(user, language=language)


@transaction.atomic
def edit_profile(
    user: User,
    *,
    name: str,
    language: str,
    time_zone: str,
    email: str | None = None,
    is_unnamed: bool = False,
) -> None:
    _update(user, name=name, language=language, time_zone=time_zone, is_unnamed=is_unnamed)
    if email is not None and email != user.email:
        replace_address(user, email)


@transaction.atomic
def replace_address(user: User, email: str, *, verified: bool = False) -> None:
    """Change an address with no mail to confirm it. The old one no longer signs the user in."""
    _update(user, email=email)
    EmailAddress.objects.filter(user=user).delete()
    if email:
        EmailAddress.objects.create(user=user, email=email, primary=True, verified=verified)


def _update(user: User, **values: object) -> None:
    for field, value in values.items():
        setattr(user, field, value)
    user.save(update_fields=list(values))
