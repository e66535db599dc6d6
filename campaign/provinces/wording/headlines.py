"""Which events a turn's news opens with, for one audience."""

from campaign.core.headlines import Headline
from campaign.core.models import MASTERS, PUBLIC
from campaign.rules.events import Event
from campaign.rules.invasion.stages import Status
from campaign.rules.provinces import events as e
from campaign.rules.provinces.points_events import PurchaseRefused, TransferRefused

_FOR_ALL: dict[type[Event], Headline] = {
    e.BattleBegun: Headline.BEGUN,
    e.BattleCarried: Headline.FOUGHT,
    e.InvasionOpened: Headline.FOUGHT,
    e.ProvinceLost: Headline.LOST,
}
# A master would read these once for every side, so they lead only a side's own news.
_FOR_A_SIDE: dict[type[Event], Headline] = {
    e.Destroyed: Headline.LOST,
    e.IntrudersDiscovered: Headline.SEEN,
    e.ScoutsSpotted: Headline.SEEN,
    e.ReportShared: Headline.SEEN,
    e.NewOwnerSeen: Headline.SEEN,
    e.ForcesSeen: Headline.SEEN,
    e.NotCaptured: Headline.FAILED,
    e.OrderRefused: Headline.FAILED,
    e.RecruitRefused: Headline.FAILED,
    e.RegroupRefused: Headline.FAILED,
    e.ShiftRefused: Headline.FAILED,
    e.GiftRefused: Headline.FAILED,
    PurchaseRefused: Headline.FAILED,
    TransferRefused: Headline.FAILED,
}


def headline_of(event: Event, audience: str) -> Headline | None:
    is_own, is_onlooker = getattr(event, "side", None) == audience, audience in (MASTERS, PUBLIC)
    match event:
        case e.BattleEnded(judgement=judgement):
            is_decided = judgement.winner is not None and audience in judgement.values
            return _outcome(judgement.winner == audience) if is_decided else Headline.FOUGHT
        case e.InvasionEnded() if audience in (event.invader, event.defender):
            return _outcome((event.status == Status.CONQUERED) == (audience == event.invader))
        case e.InvasionEnded():
            return Headline.FOUGHT
        case e.Captured():
            return Headline.TAKEN if is_own or is_onlooker else Headline.SEEN
        case e.SideOut():
            return Headline.LOST if is_own else Headline.SEEN
        case e.Scouted():
            return Headline.SEEN if is_own and event.report else None
    return _FOR_ALL.get(type(event)) or (_FOR_A_SIDE.get(type(event)) if is_own else None)


def _outcome(has_won: bool) -> Headline:
    return Headline.WON if has_won else Headline.LOST
