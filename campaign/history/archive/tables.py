"""Which rows and fields a file holds, worked out from the models and these lists of exceptions."""

from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db import models

from accounts.models import User
from campaign.core.fields import new_key, new_secret
from campaign.core.models import Campaign, CampaignRow
from campaign.core.rulesets import RULESETS

Field = Any  # Django's stubs cannot tell a column from a reverse relation here.

LEFT_OUT = {
    "core.grace": "tells of one site's outages",
    "diplomacy.receipt": "who has read a letter belongs to an account",
    "notifications.bulletin": "the words of inboxes and mail",
    "notifications.channel": "secret addresses, to which a copy must not post",
    "notifications.mail": "addresses, and links that unsubscribe",
    "notifications.notification": "an inbox belongs to an account",
    "people.application": "belongs to an account",
    "people.formerholder": "belongs to an account",
    "people.invitation": "addresses, and links that give a seat",
}
FIELDS_LEFT_OUT = {
    # The workings of one site's worker, and a seed that would foretell the dice.
    "core.campaign": (
        "archived_at",
        "has_public_page",  # whoever loads a file decides that afresh
        "paused_until",
        "due_at",
        "failures",
        "set_aside_at",
        "outage_since",
        "grace_until",
        "supplied_seed",
    ),
    "core.membership": ("acted_at",),  # a holder's last act, which an export itself is
}
# No master may read these, so only the site's owner exports them.
COUNCILS = "diplomacy.remark"
# Points back into the campaign's own rows.
CURRENT_TURN = ("core.campaign", "turn")


@dataclass(frozen=True)
class Table:
    model: Any
    columns: dict[str, Field]

    @property
    def name(self) -> str:
        return name_of(self.model)

    @property
    def keys(self) -> list[str]:
        return [name for name, field in self.columns.items() if is_url_key(field)]

    @property
    def person(self) -> str | None:
        """The field for an account, whose name the file holds in `former_name` instead."""
        fields = self.model._meta.concrete_fields
        people = (field.name for field in fields if field.related_model is User)
        return next(people, None) if "former_name" in self.columns else None

    def rows_of(self, campaign: Campaign) -> Any:
        rows = self.model._base_manager.filter(**{self.model.campaign_path: campaign.pk})
        return rows.order_by("pk")


def name_of(model: Any) -> str:
    return str(model._meta.label_lower)


def is_left_out(model: Any) -> bool:
    lists = (LEFT_OUT, *(ruleset.export.left_out for ruleset in RULESETS.values()))
    return any(name_of(model) in names for names in lists)


def is_url_key(field: Field) -> bool:
    return bool(field.unique and field.default is new_key)


def _may_point_ahead(field: Field) -> bool:
    """Whether a reference may name a row that is inserted after its own."""
    is_current_turn = (name_of(field.model), field.name) == CURRENT_TURN
    return bool(field.many_to_many or field.related_model is field.model or is_current_turn)


def _is_exported(field: Field) -> bool:
    if field.primary_key or field.name in FIELDS_LEFT_OUT.get(name_of(field.model), ()):
        return False
    if field.is_relation:
        target = field.related_model
        return issubclass(target, CampaignRow) and not is_left_out(target)
    is_token = field.unique and field.default is new_secret
    # These only tell one state of a row from the next, and caches are kept under them.
    is_revision = field.name in ("revision", "step_key")
    return not (is_token or is_revision or isinstance(field, models.EmailField))


@cache
def tables() -> dict[str, Table]:
    """The exported tables by name, each after those that it refers to."""
    found = {}
    for model in sorted(apps.get_models(), key=name_of):
        if issubclass(model, CampaignRow) and not is_left_out(model):
            fields = (*model._meta.concrete_fields, *model._meta.many_to_many)
            found[name_of(model)] = Table(model, {f.name: f for f in fields if _is_exported(f)})
    needs = {
        name: [
            name_of(field.related_model)
            for field in table.columns.values()
            if field.is_relation and not _may_point_ahead(field)
        ]
        for name, table in found.items()
    }
    return {name: found[name] for name in TopologicalSorter(needs).static_order()}
