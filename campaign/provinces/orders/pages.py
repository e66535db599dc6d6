"""The context of a war's home page, and of the order sheet on it."""

from dataclasses import dataclass
from typing import Any

from campaign.core.models import Membership
from campaign.orders.readiness import Team, team_of
from campaign.provinces.images import audiences_for
from campaign.provinces.orders import wording
from campaign.provinces.orders.draft import Draft, draft_of
from campaign.provinces.sight import Sight, sight_of


@dataclass(frozen=True)
class SheetPlace:
    """What a row of the sheet needs to know of the sheet. A save changes none of it."""

    campaign_key: str
    turn_key: str
    phase: str
    is_open: bool


def stage_of(seat: Membership) -> str:
    """The turn, the phase and the reader's audience. An open page reloads when they change."""
    campaign, turn = seat.campaign, seat.campaign.turn
    return f"{turn and turn.key} {turn and turn.phase} {campaign.has_ended} {seat.audience}"


def sight_and_draft(seat: Membership) -> tuple[Sight, Draft | None]:
    """What the reader sees of the war, and his side's sheet if he has a side and it goes on."""
    if seat.side is None or seat.campaign.has_ended:
        return sight_of(seat.campaign, seat.sight), None
    draft = draft_of(seat.campaign, seat.side)
    return draft.sight, draft


def table_context(seat: Membership) -> dict[str, Any]:
    campaign = seat.campaign
    sight, draft = sight_and_draft(seat)
    return {
        **(sheet_context(draft, seat) if draft else {}),
        **sight.map_context((draft or sight).overlay()),
        "seat": seat,
        "campaign": campaign,
        "turn": campaign.turn,
        "stage": stage_of(seat),
        "relations": sight.relations(),
        "has_side": seat.side is not None,
        "downloads": tuple(audiences_for(seat, sight.sides.values()).items()),
    }


def draft_context(draft: Draft) -> dict[str, Any]:
    campaign, turn = draft.sight.campaign, draft.sheet.turn
    place = SheetPlace(campaign.key, turn.key, turn.phase, draft.is_open)
    return {"draft": draft, "campaign": campaign, "turn": turn, "sheet": place}


def sheet_context(draft: Draft, seat: Membership) -> dict[str, Any]:
    view, world, side = draft.sight.view, draft.sight.world, draft.sheet.side.key
    plan = draft.plan
    owned = [key for key, owner in view.owners.items() if owner == side]
    # On the home page, `turns.hooks` has already read the team and left it on the seat.
    team = vars(seat).get("team") or Team()
    if draft.is_open and "team" not in vars(seat):
        team = team_of(draft.sight.campaign, draft.sheet)
    draft.know_authors(member.seat for member in team.members)
    return draft_context(draft) | {
        "team": team,
        "has_pressed": team.has_ready_of(seat),
        "armies": wording.army_rows(draft),
        "lines": wording.other_lines(draft),
        "traces": wording.traces(draft),
        "provinces": len(owned),
        "score": draft.sight.score_of(side),
        "income": world.income(owned, is_out=draft.sheet.side.is_out),
        "may_recruit": draft.is_open
        and bool(plan.recruiting_places() and (draft.in_points or plan.prices())),
        "may_give": draft.is_open and world.rules.pacts,
        "ready_by": draft.authors.get(draft.sheet.ready_by_id, ""),
    }
