"""Buying and regrouping points, and losing them (P50, P52)."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.provinces.wording.names import Names
from campaign.provinces.wording.telling import Told, tells_all
from campaign.rules.provinces import Purchase, Transfer
from campaign.rules.provinces import points_events as events


def _purchase(names: Names, purchase: Purchase) -> str:
    return f"{names.army(purchase.army)} ({names.province(purchase.at)}): +{purchase.points}"


def _transfer(names: Names, transfer: Transfer) -> str:
    return f"{names.army(transfer.from_army)} → {names.army(transfer.army)}: {transfer.points}"


@tells_all(events.PointsBought)
def bought(names: Names, purchases: Sequence[events.PointsBought]) -> Told:
    count = sum(each.purchase.points for each in purchases)
    text = ngettext("%(count)s point was bought.", "%(count)s points were bought.", count)
    details = [_purchase(names, each.purchase) for each in purchases]
    return Told("user-plus", text % {"count": count}, details)


@tells_all(events.PurchaseRefused)
def purchases_refused(names: Names, refusals: Sequence[events.PurchaseRefused]) -> Told:
    count = len(refusals)
    text = ngettext("%(count)s purchase fell through.", "%(count)s purchases fell through.", count)
    details = [f"{_purchase(names, e.purchase)}. {names.reason(e.reason)}" for e in refusals]
    return Told("ban", text % {"count": count}, details)


@tells_all(events.PointsTransferred)
def transferred(names: Names, moves: Sequence[events.PointsTransferred]) -> Told:
    count = sum(each.transfer.points for each in moves)
    text = ngettext("%(count)s point changed armies.", "%(count)s points changed armies.", count)
    details = [_transfer(names, each.transfer) for each in moves]
    return Told("arrow-left-right", text % {"count": count}, details)


@tells_all(events.TransferRefused)
def transfers_refused(names: Names, refusals: Sequence[events.TransferRefused]) -> Told:
    text = _("Transfers that fell through: %(count)s.") % {"count": len(refusals)}
    details = [f"{_transfer(names, e.transfer)}. {names.reason(e.reason)}" for e in refusals]
    return Told("ban", text, details)
