"""What only a war in points has to tell (P50). Its other events are those of every war."""

from dataclasses import dataclass

from campaign.rules.events import Event
from campaign.rules.provinces.events import Reason
from campaign.rules.provinces.orders import Purchase, Transfer


@dataclass(frozen=True, kw_only=True)
class PointsBought(Event, kind="provinces.points_bought"):
    side: str
    purchase: Purchase


@dataclass(frozen=True, kw_only=True)
class PurchaseRefused(Event, kind="provinces.purchase_refused"):
    """`line` is its place among the side's purchases."""

    side: str
    line: int
    purchase: Purchase
    reason: Reason


@dataclass(frozen=True, kw_only=True)
class PointsTransferred(Event, kind="provinces.points_transferred"):
    side: str
    province: str
    transfer: Transfer


@dataclass(frozen=True, kw_only=True)
class TransferRefused(Event, kind="provinces.transfer_refused"):
    """`line` is its place among the side's transfers."""

    side: str
    line: int
    transfer: Transfer
    reason: Reason
