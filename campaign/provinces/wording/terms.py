"""Plain words for the terms that a rule uses without explaining them."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.provinces import points_rulebook

REFUGE = _("A refuge is the neighbouring friendly province that a force retreats to.")
HOLDING = _(
    "Holding strength is what a force has to keep land with: its warriors and heroes at their "
    "base cost, without monsters or items."
)

_HINTS = {
    "P30": (REFUGE,),
    "P31": (REFUGE,),
    "P32": (REFUGE,),
    "P34": (HOLDING, REFUGE),
    "I15": (HOLDING,),
}
_HINTS_IN_POINTS = {"P31": (REFUGE,), "P52": (REFUGE,)}


def hints_of(rule: str, *, in_points: bool) -> tuple[StrOrPromise, ...]:
    if in_points and rule in points_rulebook.RULES:
        return _HINTS_IN_POINTS.get(rule, ())
    return _HINTS.get(rule, ())
