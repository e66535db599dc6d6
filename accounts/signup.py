"""What the site's policy lets a person do."""

from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from accounts.models import SitePolicy, User

# An invitation's page leaves its token in the session under this key.
INVITED_SESSION_KEY = "invited"
# Each says whether a token's invitation is still open. Apps add theirs in `ready()`.
invitation_checks: list[Callable[[str], bool]] = []


def may_sign_up(request: HttpRequest) -> bool:
    if SitePolicy.current().sign_up == SitePolicy.SignUp.OPEN:
        return True
    token = request.session.get(INVITED_SESSION_KEY)
    return token is not None and any(is_open(token) for is_open in invitation_checks)


def may_start_campaigns(user: User | AnonymousUser) -> bool:
    if not isinstance(user, User):
        return False
    chosen = user.is_superuser or user.may_start_campaigns
    return chosen or SitePolicy.current().starters == SitePolicy.Starters.ANYONE
