"""What players and masters are told about battles."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from django.utils.translation import gettext as _

from campaign.battles.kinds import place_known_to, result_of, title_for, title_of
from campaign.battles.models import Battle, Party, Summons
from campaign.battles.rights import judges_of
from campaign.core.models import Campaign, Membership
from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic
from campaign.ui.times import when_text


def line_up(battle: Battle) -> str:
    """Who plays whom, such as "Elves (Anna) – Orcs (Boris)"."""
    return " – ".join(f"{party} ({players_text(party)})" for party in battle.parties.all())


def players_text(party: Party) -> str:
    if party.is_automated:
        return _("the site")
    battle = party.battle
    players = ", ".join(
        map(str, party.active_players if battle.is_open else party.appearances.all())
    )
    if players and party.guest:
        return _("%(guest)s, for %(players)s") % {"guest": party.guest, "players": players}
    return players or (_("no player yet") if battle.is_open else _("nobody"))


def correction_text(party: Party) -> str:
    if not party.is_corrected:
        return ""
    text = _("A master entered the report of %(party)s.") % {"party": party}
    return f"{text} {party.correction_reason}".strip()


def tell_drawn(
    campaign: Campaign, battles: Sequence[Battle], cause: str, only: Iterable[Membership] = ()
) -> None:
    """One message for each player, however many of these battles are his."""
    his: dict[Membership, list[Battle]] = defaultdict(list)
    for battle in battles:
        for party in battle.parties.all():
            for seat in () if party.is_unaware else party.active_players:
                his[seat].append(battle)

    asked = {}
    if campaign.answer_hours is not None:
        running = Summons.objects.running().filter(party__battle__in=battles)
        asked = dict(running.values_list("seat", "answer_by"))

    def compose(seat: Membership) -> Message:
        first, *others = his[seat]
        lines = [f"{title_of(battle, seat)}: {line_up(battle)}" for battle in his[seat]]
        if answer_by := asked.get(seat.pk):
            text = _(
                "Accept or pass by %(time)s. After that another player is drawn, if there is one."
            )
            lines.append(text % {"time": when_text(answer_by)})
        if first.due_at:
            lines.append(_("The report is due by %(time)s.") % {"time": when_text(first.due_at)})
        return Message(
            subject=_("You are drawn for battle: %(places)s")
            % {"places": ", ".join(_place_for(battle, seat) for battle in his[seat])},
            lines=tuple(lines),
            url=campaign.url("battles:list") if others else first.get_absolute_url(),
            action=_("Read the briefing"),
        )

    wanted = set(only) or set(his)
    notify(campaign, [seat for seat in his if seat in wanted], Topic.DRAWN, cause, compose)


def _place_for(battle: Battle, seat: Membership) -> str:
    party = battle.party_played_by(seat)
    return place_known_to(party) if party else battle.place


def tell_replaced(party: Party, seat: Membership) -> None:
    campaign = party.battle.campaign

    def compose(seat: Membership) -> Message:
        text = _("%(battle)s: you did not answer, so it is no longer yours")
        return Message(
            subject=text % {"battle": title_for(party)},
            url=campaign.get_absolute_url(),
            action=_("Open the campaign"),
        )

    notify(campaign, [seat], Topic.DRAWN, f"replaced:{party.battle.key}", compose)


def tell_teammates(party: Party) -> None:
    """Tell a silent player's side of the report, so that somebody can dispute a false one."""
    battle = party.battle
    if party.side_id is None:
        return

    def compose(seat: Membership) -> Message:
        text = _("%(battle)s is reported, but your side's player has not answered")
        return Message(
            subject=text % {"battle": title_for(party)},
            lines=(line_up(battle),),
            url=battle.get_absolute_url(),
            action=_("Open the battle"),
        )

    seats = battle.campaign.seats.present().filter(side=party.side_id)
    others = [seat for seat in seats if seat not in party.active_players]
    notify(battle.campaign, others, Topic.REPORT, f"unanswered:{battle.key}", compose)


def tell_players(
    battle: Battle, parties: Iterable[Party], cause: str, subject: Callable[[], str]
) -> None:
    """Notify these parties' players. `subject` gives a text with a `%(battle)s` slot."""

    def compose(seat: Membership) -> Message:
        result = result_of(battle)
        lines = [line_up(battle), result.summary if result else "", battle.verdict_reason]
        lines += map(correction_text, battle.parties.all() if result else ())
        his = battle.party_played_by(seat)
        if his and his.is_filled_in and battle.is_open:
            lines.append(
                _(
                    "You sent no half, so your opponent wrote it for you. "
                    "You can replace it with your own."
                )
            )
        if battle.status == Battle.Status.CONFIRMING and battle.stands_at:
            lines.append(
                _("Unless it is disputed, the report stands at %(time)s.")
                % {"time": when_text(battle.stands_at)}
            )
        return Message(
            subject=subject() % {"battle": title_of(battle, seat)},
            lines=tuple(filter(None, lines)),
            url=battle.get_absolute_url(),
            action=_("Open the battle"),
        )

    seats = [seat for party in parties if not party.is_unaware for seat in party.active_players]
    notify(battle.campaign, seats, Topic.REPORT, f"{cause}:{battle.key}", compose)


def tell_masters(battle: Battle, cause: str, subject: Callable[[], str]) -> None:
    def compose(seat: Membership) -> Message:
        objections = [
            f"{party}: {party.dispute}" for party in battle.parties.all() if party.dispute
        ]
        return Message(
            subject=subject() % {"battle": title_of(battle, seat)},
            lines=(line_up(battle), *objections),
            url=battle.ruling_url,
            action=_("Rule on it"),
        )

    judges = judges_of(battle, battle.campaign.seats.masters())
    notify(battle.campaign, judges, Topic.RULING, f"{cause}:{battle.key}", compose)


def ask_for_players(campaign: Campaign, battles: Sequence[Battle], cause: str) -> None:
    unmanned = [b for b in battles if any(party.lacks_a_player for party in b.parties.all())]
    if not unmanned or campaign.answer_hours is not None:
        return

    def compose(seat: Membership) -> Message:
        return Message(
            subject=_("Nobody is available to play a battle"),
            lines=(_("Your desk lists each battle that needs a player."),),
            url=campaign.url("turns:desk"),
            action=_("Choose a player"),
        )

    notify(campaign, campaign.seats.masters(), Topic.RULING, f"unmanned:{cause}", compose)
