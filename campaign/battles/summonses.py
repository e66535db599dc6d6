"""How long a drawn player has to answer, and who plays a party that nobody takes."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle, Party, Summons
from campaign.core import schedule
from campaign.core.models import Campaign, Membership


def answer_deadline(campaign: Campaign, due_at: datetime | None) -> datetime | None:
    """Never past halfway to the report's deadline, so that the next player has time to play."""
    now = timezone.now()
    if campaign.answer_hours is None or (due_at and due_at <= now):
        return None
    deadline = schedule.deadline_after(campaign, now, timedelta(hours=campaign.answer_hours))
    return min(deadline, now + (due_at - now) / 2) if due_at else deadline


def falls_to_the_site(party: Party) -> bool:
    """Whether the site plays it if it has no player. If not, a master is asked for one."""
    return party.is_veiled or party.battle.campaign.answer_hours is not None


def site_steps_in_at(party: Party) -> datetime | None:
    """When the site takes a party that has no player."""
    battle = party.battle
    if not falls_to_the_site(party):
        return None
    if not kind_of(battle).waits_for_players:
        return battle.opened_at
    # With nobody on either side the site would play on alone, before anyone has joined.
    if not party.opposing_players:
        return None
    return battle.opened_at + timedelta(hours=battle.campaign.answer_hours or 0)


def is_for_dice_alone(party: Party) -> bool:
    """Whether only dice may settle it, as its player has no opponent to check his report.

    A master who has given the opponent to the site has chosen to take his word.
    """
    battle, kind = party.battle, kind_of(party.battle)
    if kind.in_halves or not kind.has_dice or battle.has_reports:
        return False
    by_choice = battle.campaign.neutrals == Campaign.Neutrals.SITE
    return all(
        each.is_automated and not (each.side.is_automated if each.side else by_choice)
        for each in party.opponents
    )


def may_change_hands(battle: Battle) -> bool:
    return battle.is_open and not battle.is_friendly and not battle.has_reports


def may_pass(battle: Battle) -> bool:
    return battle.campaign.answer_hours is not None and may_change_hands(battle)


def is_unanswered(party: Party) -> bool:
    """It is reported against a drawn player who never said that he would play."""
    battle = party.battle
    if battle.campaign.answer_hours is None or not (battle.is_open and battle.has_reports):
        return False
    answers = dict(party.summonses.values_list("seat", "answer"))
    unheard = (Summons.Answer.WAITING, Summons.Answer.SILENT)
    players = party.active_players
    return bool(players) and all(answers.get(seat.pk) in unheard for seat in players)


def may_take_on(seat: Membership, party: Party) -> bool:
    """Whether he may step in for his own side's party, which has no player who answers."""
    is_his = party.side_id is not None and party.side_id == seat.side_id
    if not is_his or party.is_unaware or seat.is_benched or seat in party.active_players:
        return False
    is_vacant = party.is_automated or not party.active_players
    return may_pass(party.battle) if is_vacant else is_unanswered(party)


def awaited_from(seat: Membership, party: Party) -> Summons | None:
    return party.summonses.running().filter(seat=seat).first() if may_pass(party.battle) else None


def if_passed_text(party: Party) -> str:
    if party.is_veiled:
        return _("If nobody else takes the neutrals, dice play them.")
    return _("If every player of your side passes, the site plays for it.")
