from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.urls import reverse

from accounts.models import User


def absolute(path: str) -> str:
    """A path on this site, as an address that works anywhere."""
    return settings.SITE_URL.rstrip("/") + path


def password_reset_url(user: User) -> str:
    """A link that sets a new password, once. Whoever holds it holds the whole account."""
    path = reverse(
        "account_reset_password_from_key",
        kwargs={
            "uidb36": user_pk_to_url_str(user),
            "key": default_token_generator.make_token(user),
        },
    )
    return absolute(path)
