"""Every route of the site, with its audience and an address that works."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from django.contrib import admin
from django.urls import URLResolver, get_resolver, reverse

from accounts.audience import Audience
from campaign.core.admin.scope import in_campaigns
from campaign.core.models import CampaignRow

TESTS = Path(__file__).parent.parent


@dataclass(frozen=True)
class Route:
    name: str
    parameters: frozenset
    view: object

    @property
    def group(self):
        """The app, or for admin the app of the model."""
        model = self.model
        if model is not None:
            return f"admin-{model._meta.app_label}"
        return self.name.partition(":")[0] if ":" in self.name else "allauth"

    @property
    def model(self):
        model_admin = getattr(self.view, "model_admin", None)
        return model_admin.model if model_admin else None

    @property
    def audience(self):
        if self.name.startswith("admin:"):
            is_owners = self.model is not None and not issubclass(self.model, CampaignRow)
            return Audience.OWNER if is_owners else Audience.MASTER
        return getattr(self.view, "audience", None)


def all_routes(resolver=None, namespace="", parameters=frozenset()):
    for entry in (resolver or get_resolver()).url_patterns:
        own = parameters | set(entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from all_routes(entry, inner, own)
        elif entry.name or namespace != "admin:":  # admin's nameless routes only redirect or 404
            yield Route(f"{namespace}{entry.name}", own, entry.callback)


def arguments_from(app, cast):
    """What `tests/APP/walk.py` makes for its routes, by route name."""
    if not (TESTS / app / "walk.py").exists():
        return {}
    return import_module(f"tests.{app}.walk").arguments(cast)


def address(route, cast, arguments):
    known = {"campaign": cast.campaign.key, **arguments.get(route.name, {})}
    if route.name.startswith("admin:"):
        known = _admin_arguments(route, cast) | known
    elif route.group == "allauth":
        known = dict.fromkeys(route.parameters, "1")
    missing = route.parameters - known.keys()
    assert not missing, f"{route.name}: give {sorted(missing)} in the app's walk.py"
    return reverse(route.name, kwargs={name: known[name] for name in route.parameters})


def _admin_arguments(route, cast):
    known = {"app_label": "core", "object_id": 1, "id": 1}
    if route.model is None or not route.parameters:
        return known
    rows = route.model._default_manager.all()
    if issubclass(route.model, CampaignRow):
        rows = in_campaigns(rows, cast.master.user.seats.values_list("campaign", flat=True))
        assert rows.exists(), f"{route.name}: make a {route.model.__name__} in the app's walk.py"
    row = rows.first()
    return known | dict.fromkeys(("object_id", "id"), row.pk if row else 1)


def is_write(sql):
    """Sessions, and the noting of a visitor's language, are not the game's."""
    table = re.match(r'(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "(\w+)"', sql)
    return bool(table) and table[1] not in ("django_session", "accounts_user")


def game_admins():
    return [each for model, each in admin.site._registry.items() if issubclass(model, CampaignRow)]
