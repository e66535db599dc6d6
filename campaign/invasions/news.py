"""What the two sides and the masters are told about an invasion."""

from collections.abc import Callable, Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.core.fields import new_key
from campaign.core.models import Membership
from campaign.invasions import wording
from campaign.invasions.models import Claim, Invasion, Result
from campaign.invasions.position import InvasionStep
from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic
from campaign.rules.invasion import Outcome, Role, Status
from campaign.ui.times import when_text


def names_of(invasion: Invasion) -> wording.Names:
    return {role: invasion.side(role).name for role in Role}


def task_text(invasion: Invasion) -> str:
    """The awaited choice, as an order to the side that makes it."""
    position = invasion.position
    if position.step == InvasionStep.GARRISONS:
        return _("Answer the proposed garrisons") if position.proposal else _("Agree the garrisons")
    if position.step == InvasionStep.COUNTERATTACK:
        return _("Hold or counterattack")
    return _("Pick the map")


def result_text(invasion: Invasion, result: Result) -> str:
    if result.kind == Result.Kind.BATTLE:
        ladder = result.before.ladder
        return wording.outcome_text(ladder, Outcome(result.outcome), names_of(invasion))
    if result.kind != Result.Kind.GIVEN_UP:
        return result.get_kind_display()
    if result.after.status == Status.CONQUERED:
        return _("The defender surrendered")
    return _("The invader conceded")


def tell_opened(invasion: Invasion) -> None:
    def headline() -> str:
        return _("An invasion begins: %(invader)s against %(defender)s") % {
            role.value: name for role, name in names_of(invasion).items()
        }

    _tell(invasion, Role, "opened", headline, masters=True)


def tell_result(invasion: Invasion, result: Result) -> None:
    cause = f"result:{result.key}"
    _tell(invasion, Role, cause, lambda: result_text(invasion, result), result.reason, masters=True)


def tell_undone(invasion: Invasion, result: Result) -> None:
    cause, reason = f"undone:{invasion.step_key}", result.undo_reason
    _tell(invasion, Role, cause, lambda: _("A master undid the last result"), reason, masters=True)


def tell_default(invasion: Invasion, missed: InvasionStep) -> None:
    def headline() -> str:
        if missed == InvasionStep.GARRISONS:
            return _("Time is up: the garrisons stand where the rules put them")
        if missed == InvasionStep.COUNTERATTACK:
            return _("Time is up: there is no counterattack")
        return _("Time is up: the site has picked the map")

    _tell(invasion, Role, f"default:{invasion.step_key}", headline)


def tell_movers(invasion: Invasion) -> None:
    cause = f"move:{invasion.step_key}"
    _tell(invasion, invasion.position.movers, cause, lambda: task_text(invasion))


def tell_garrisons(invasion: Invasion, roles: Iterable[Role]) -> None:
    position = invasion.position

    def headline() -> str:
        if position.proposal:
            stages = wording.stages_text(position.proposal.garrisons)
            return _("Proposed garrisons: %(stages)s") % {"stages": stages}
        stages = wording.stages_text(position.ladder.rules.garrisons)
        return _("Agreed garrisons: %(stages)s") % {"stages": stages}

    if position.proposal:
        # Once for each list, however often it is proposed.
        cause = f"proposed:{invasion.step_key}:{'.'.join(map(str, position.proposal.garrisons))}"
    else:
        cause = f"agreed:{new_key()}"
    _tell(invasion, {*roles, *position.movers} if not position.proposal else roles, cause, headline)


def tell_claimed(claim: Claim, *, by: Membership) -> None:
    _tell_of_land(claim, "claimed", lambda: _("%(place)s is claimed by %(side)s"), but=by)


def tell_freed(claim: Claim) -> None:
    _tell_of_land(claim, "freed", lambda: _("%(place)s is free again: a win was struck out"))


def _tell_of_land(
    claim: Claim, cause: str, subject: Callable[[], str], but: Membership | None = None
) -> None:
    campaign = claim.side.campaign

    def compose(seat: Membership) -> Message:
        return Message(
            subject=subject() % {"place": claim.province, "side": claim.side},
            url=campaign.get_absolute_url(),
            action=_("Open the campaign"),
        )

    seats = [seat for seat in claim.side.seats.active() if seat != but]
    notify(campaign, seats, Topic.INVASION, f"{cause}:{new_key()}", compose)


def _tell(
    invasion: Invasion,
    roles: Iterable[Role],
    cause: str,
    headline: Callable[[], str],
    reason: str = "",
    *,
    masters: bool = False,
) -> None:
    def compose(seat: Membership) -> Message:
        is_mover = invasion.role_of(seat) in invasion.position.movers
        subject = _("%(place)s: your move") if is_mover else "%(place)s: %(news)s"
        return Message(
            subject=subject % {"place": invasion.place, "news": headline()},
            lines=tuple(dict.fromkeys(filter(None, [headline(), reason, *_standing(invasion)]))),
            url=invasion.get_absolute_url(),
            action=task_text(invasion) if is_mover else _("Open the tracker"),
        )

    told = Q(side__in=[invasion.side(role) for role in roles])
    if masters:
        told |= Q(role=Membership.Role.MASTER)
    seats = invasion.campaign.seats.active().filter(told)
    notify(invasion.campaign, seats, Topic.INVASION, f"{cause}:{invasion.key}", compose)


def _standing(invasion: Invasion) -> list[str]:
    position = invasion.position
    if not position.ladder.running:
        return [str(wording.STATUSES[position.ladder.status])]
    lines = [_("Next battle: %(battle)s") % {"battle": wording.battle_text(position.ladder)}]
    if position.movers and invasion.due_at:
        lines.append(
            _("%(task)s: %(sides)s, by %(time)s")
            % {
                "task": task_text(invasion),
                "sides": ", ".join(invasion.side(role).name for role in position.movers),
                "time": when_text(invasion.due_at),
            }
        )
    return lines
