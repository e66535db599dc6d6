"""What the site's policy lets a person do."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from accounts.models import SitePolicy, User

# A page that has checked an invitation puts any true value in the session under this key.
INVITED_SESSION_KEY = "invited"


def may_sign_up(request: HttpRequest) -> bool:
    invited = bool(request.session.get(INVITED_SESSION_KEY))
    return invited or SitePolicy.current().sign_up == SitePolicy.SignUp.OPEN


def may_start_campaigns(user: User | AnonymousUser) -> bool:
    if not isinstance(user, User):
        return False
    chosen = user.is_superuser or user.may_start_campaigns
    return chosen or SitePolicy.current().starters == SitePolicy.Starters.ANYONE
