"""The games that are still to be played, dealt out over a club's tables."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.battles.kinds import kind_of, title_of
from campaign.battles.meetings import is_agreed
from campaign.battles.models import Battle, Party
from campaign.battles.news import players_text
from campaign.battles.summonses import is_for_dice_alone
from campaign.core.models import Campaign


@dataclass(frozen=True)
class Entrant:
    party: Party
    players: str
    size: str


@dataclass(frozen=True)
class Game:
    battle: Battle
    title: str
    entrants: list[Entrant]
    is_agreed: bool

    @property
    def seats(self) -> set[int]:
        return {seat.pk for entrant in self.entrants for seat in entrant.party.active_players}


def games_of(campaign: Campaign) -> list[Game]:
    """An ambush that is not sprung is a secret, and a battle of the site's own needs no table."""
    battles = campaign.battles.filter(status=Battle.Status.FIGHTING).with_parties()
    return [
        Game(
            battle,
            title_of(battle),
            [
                Entrant(party, players_text(party), kind_of(battle).size_text(party))
                for party in battle.parties.all()
            ],
            is_agreed(battle),
        )
        for battle in battles
        if not battle.has_reports and any(map(_needs_a_table, battle.parties.all()))
    ]


def _needs_a_table(party: Party) -> bool:
    return bool(party.active_players) and not is_for_dice_alone(party)


def rounds_of(games: Iterable[Game], tables: int | None) -> list[list[Game]]:
    """Each game goes to the first round with a free table in which its players are free too."""
    rounds: list[list[Game]] = []
    for game in games:
        for played in rounds:
            if len(played) != tables and all(game.seats.isdisjoint(g.seats) for g in played):
                played.append(game)
                break
        else:
            rounds.append([game])
    return rounds
