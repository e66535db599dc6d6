"""The site's first account."""

from itertools import chain, count

from django.db import transaction
from django.utils.crypto import get_random_string

from accounts.models import User

UNAMBIGUOUS = "abcdefghjkmnpqrstuvwxyz23456789"


@transaction.atomic
def create_owner_if_missing() -> tuple[str, str] | None:
    """The new owner's name and password, or nothing if the site has an owner."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    names = chain(["owner"], (f"owner{number}" for number in count(2)))
    name = next(name for name in names if not User.objects.filter(username__iexact=name).exists())
    password = "-".join(get_random_string(4, UNAMBIGUOUS) for _ in range(4))
    User.objects.create_superuser(name, password=password)
    return name, password
