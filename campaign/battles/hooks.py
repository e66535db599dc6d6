"""What battles ask of players and of masters."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.battles.actions import attaching
from campaign.battles.actions.progress import joint_proposal
from campaign.battles.fates import fate_text, may_be_filled_in, waits_for_a_master
from campaign.battles.kinds import full_title, kind_of, place_known_to, title_for, verdict_text
from campaign.battles.models import Attachment, Battle, Party, Summons
from campaign.battles.news import line_up
from campaign.battles.rights import judges_of
from campaign.battles.summonses import is_for_dice_alone
from campaign.core.models import Campaign, Membership
from campaign.core.queries import built_once
from campaign.core.registry import DeskItem, Duty, Group, Link, Panel

Status = Battle.Status


def duties(campaign: Campaign, seats: Sequence[Membership]) -> Iterator[Duty]:
    wanted = {seat.pk: seat for seat in seats}
    if not Party.objects.filter(players__in=wanted, battle__status__in=Battle.OPEN).exists():
        return  # For most of a turn there is none, and the full query is four times as slow.
    for party in _parties_played_by(campaign, wanted):
        party.battle.campaign = campaign
        if duty := _duty(party, wanted[vars(party)["player_id"]]):
            yield duty


def _parties_played_by(campaign: Campaign, seat_ids: Collection[int]) -> QuerySet[Party]:
    """The parties that these seats play in open battles, once for each seat that plays one."""
    parties = _open_parties(with_summonses=campaign.answer_hours is not None)
    return parties.filter(Q(player_id__in=seat_ids), battle__campaign=campaign)


@built_once
def _open_parties(*, with_summonses: bool) -> QuerySet[Party]:
    parties = Party.objects.filter(battle__status__in=Battle.OPEN)
    # Spares a battle between people the queries that ask whether only dice can settle it.
    automated = Party.objects.filter(battle=OuterRef("battle"), is_automated=True)
    parties = parties.annotate(player_id=F("players"), faces_the_site=Exists(automated))
    parties = parties.select_related("battle")
    if not with_summonses:
        return parties
    his = Summons.objects.running().filter(party=OuterRef("pk"), seat=OuterRef("player_id"))
    return parties.annotate(
        answer_by=Subquery(his.values("answer_by")), drawn_at=Subquery(his.values("drawn_at"))
    )


def _duty(party: Party, seat: Membership) -> Duty | None:
    battle = party.battle
    if answer_by := vars(party).get("answer_by"):
        task, since, due = "answer", vars(party)["drawn_at"], answer_by
        title = _("%(battle)s: accept or pass")
    elif party.must_choose:
        task, since, due = "choose", battle.opened_at, battle.choose_by
        title = _("%(battle)s: choose your forces")
    elif battle.status == Status.FIGHTING and party.report is None:
        task, since, due = "report", battle.opened_at, battle.due_at
        if vars(party).get("faces_the_site") and is_for_dice_alone(party):
            title = _("%(battle)s: settle it by dice")
        else:
            title = _("%(battle)s: play it and report")
    elif battle.status == Status.FIGHTING and battle.fill_from and may_be_filled_in(battle):
        task, since, due = "fill", battle.fill_from, battle.due_at
        title = _("%(battle)s: fill in the other half")
    elif battle.status == Status.CONFIRMING and battle.whole_at and not party.has_confirmed:
        task, since, due = "confirm", battle.whole_at, battle.stands_at
        title = _("%(battle)s: check the report")
    else:
        return None
    return Duty(
        seat=seat,
        key=f"{task}:{battle.key}",
        title=title % {"battle": title_for(party)},
        url=battle.get_absolute_url(),
        icon="swords",
        since=since,
        due=due,
    )


def desk_items(master: Membership) -> Iterator[DeskItem]:
    wanting = list(_wanting_a_master(master.campaign_id, master.campaign.answer_hours is None))
    if not wanting:
        return
    masters = list(master.campaign.seats.masters())
    for battle in Battle.objects.filter(pk__in=wanting).with_parties():
        if (need := need_of(battle)) and master in judges_of(battle, masters):
            fate = fate_text(battle) if waits_for_a_master(battle) else ""
            yield DeskItem(
                title=f"{full_title(battle)}: {need}",
                detail=". ".join(filter(None, [line_up(battle), fate])),
                url=battle.ruling_url,
                icon="gavel",
                actions=accept_button(battle),
            )


@built_once
def _wanting_a_master(campaign_id: int, masters_find_players: bool) -> QuerySet[Battle, int]:
    """The ids of the battles for which `need_of` is not empty, found in one query."""
    players = Membership.objects.active().filter(parties=OuterRef("pk"))
    unmanned = Party.objects.filter(~Exists(players), battle=OuterRef("pk"), is_automated=False)
    wanting = Q(status__in=[Status.DISPUTED, Status.REFERRED]) | Q(is_overdue=True)
    if masters_find_players:
        wanting |= Q(Exists(unmanned))
    battles = Battle.objects.open().filter(wanting, campaign=campaign_id)
    # A friendly lapses by itself, unless the masters have asked to approve every report.
    battles = battles.filter(~Q(kind=Battle.FRIENDLY) | Q(status=Status.REFERRED))
    return battles.order_by().values_list("pk", flat=True)


def need_of(battle: Battle) -> str:
    """What a battle needs a master for, if anything."""
    if battle.status == Status.DISPUTED:
        return _("the report is disputed")
    if battle.status == Status.REFERRED:
        assessment = kind_of(battle).assess(battle)
        if assessment.needs_verdict:
            return _("the masters decide the result")
        return assessment.query or _("the report awaits approval")
    if battle.is_overdue:
        return _("overdue, with half a report") if battle.has_reports else _("overdue")
    if battle.is_open and any(party.lacks_a_player for party in battle.parties.all()):
        return _("a party has no player")
    return ""


def accept_button(battle: Battle) -> Panel | None:
    """The button that settles a battle on which the players have agreed."""
    if battle.status != Status.REFERRED:
        return None
    assessment = kind_of(battle).assess(battle)
    result = assessment.summary
    if assessment.needs_verdict:
        result = verdict_text(battle, joint_proposal(battle))
    return Panel("battles/_accept.html", {"battle": battle, "result": result}) if result else None


def links(seat: Membership) -> Iterator[Link]:
    campaign = seat.campaign
    if seat.role != Membership.Role.SPECTATOR and not campaign.is_in_setup:
        url = campaign.url("battles:list")
        yield Link(label=_("Battles"), url=url, icon="swords", order=20, group=Group.BATTLES)


def desk_tools(master: Membership) -> Iterator[Link]:
    if master.campaign.is_under_way:
        url = master.campaign.url("battles:club_night")
        yield Link(label=_("Club-night sheet"), url=url, icon="printer", order=15)


def personal_data(user: User) -> dict[str, Any]:
    """The battles that he played, and those that he has yet to."""
    known = Party.objects.filter(is_unaware=False).select_related("battle__campaign", "side")
    played = {each.party_id: each for each in user.appearances.all()}
    awaited = known.filter(
        battle__status__in=Battle.OPEN, players__in=user.seats.active(), appearances=None
    )
    own = dict(user.seats.values_list("pk", "left_at"))
    left = dict(user.former_seats.values_list("seat", "left_at")) | own
    battles = []
    for party in known.filter(Q(appearances__user=user) | Q(pk__in=awaited)).distinct():
        battle, his = party.battle, played.get(party.pk)
        # Someone who has left gets nothing that others have filed since.
        left_at = left.get(his.seat_id or 0) if his else None
        saw_the_end = left_at is None or bool(battle.settled_at and battle.settled_at <= left_at)
        entry: dict[str, Any] = {
            "campaign": battle.campaign.name,
            "place": place_known_to(party),
            "party": str(party),
            "opened": battle.opened_at.isoformat(),
        }
        if saw_the_end or (his and his.is_author and party.reported_by_id == his.seat_id):
            entry |= {"report": party.report, "story": party.story}
        if saw_the_end or party.disputed_by_id in own:
            entry["objection"] = party.dispute
        battles.append(entry)
    sent = Attachment.objects.filter(attaching.sent_by(user)).select_related("party__battle")
    files = [{"name": each.name, "battle": place_known_to(each.party)} for each in sent]
    return {"battles": battles, "attachments": files}
