"""The demo's accounts.

A password is derived from the site's secret key, so it can be shown again without being stored.
No existing account's password is ever set here.
"""

from itertools import chain, count

from django.utils.crypto import salted_hmac

from accounts.models import User

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def account(username: str, name: str, language: str) -> User:
    """The demo's own account of that name, or a new one under the first name that is free."""
    for candidate in chain([username], (f"{username}{number}" for number in count(2))):
        user = User.objects.filter(username__iexact=candidate).first()
        if user is None:
            break
        if password_of(user):
            return user
    user = User.objects.create_user(candidate, name=name, browser_language=language)
    user.set_password(_issued_password(user))
    user.save(update_fields=["password"])
    return user


def password_of(user: User) -> str | None:
    """The password that the demo gave this account, or None if it has another."""
    password = _issued_password(user)
    return password if user.check_password(password) else None


def _issued_password(user: User) -> str:
    account_id = f"{user.pk}/{user.date_joined.timestamp()}"
    digest = salted_hmac("demo password", account_id, algorithm="sha256").digest()
    letters = "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:16])
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))
