"""Who plays (P22): at random, among a party's players with the fewest battles so far."""

from collections import Counter
from collections.abc import Collection, Sequence

from django.db.models import Count

from campaign.battles.models import Battle, Party
from campaign.core.models import Campaign, Membership
from campaign.rules.dice import Dice

# Players by the key of their party.
Teams = dict[str, list[Membership]]


class Draw:
    """One sitting of the draw. It counts each battle as it hands it out."""

    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self.campaign = campaign
        self.dice = dice
        self.seats = list(campaign.seats.active().exclude(role=Membership.Role.SPECTATOR))
        self.battles = Counter(_battles_played(campaign))

    def keep(self, players: Sequence[Membership]) -> None:
        self.battles.update(seat.pk for seat in players)

    def players(self, subject: str, parties: Sequence[Party], kept: Teams, team_size: int) -> Teams:
        """The players for each of one battle's parties. Those in `kept` are not drawn again."""
        sides = {party.side_id for party in parties}
        teams = dict(kept)
        for party in parties:
            if party.key not in teams:
                candidates = [] if party.is_automated else self._candidates(party, sides)
                roll = f"player.{subject}.{party.key}"
                teams[party.key] = self._team(roll, candidates, team_size)
        return teams

    def _candidates(self, party: Party, fighting: Collection[int | None]) -> list[Membership]:
        if party.side_id is not None:
            return [seat for seat in self.seats if seat.side_id == party.side_id]
        if self.campaign.neutrals == Campaign.Neutrals.ANYONE:
            return [seat for seat in self.seats if not seat.side or seat.side_id not in fighting]
        return [seat for seat in self.seats if seat.side is None]

    def _team(self, roll: str, candidates: list[Membership], size: int) -> list[Membership]:
        team: list[Membership] = []
        while len(team) < size and (free := [seat for seat in candidates if seat not in team]):
            fewest = min(self.battles[seat.pk] for seat in free)
            equals = [seat for seat in free if self.battles[seat.pk] == fewest]
            team.append(self.dice.pick(f"{roll}.{len(team)}", equals))
        self.keep(team)
        return team


def _battles_played(campaign: Campaign) -> dict[int, int]:
    # A battle that was carried over counts in the turn that it was carried to.
    unfought = [Battle.Status.CANCELLED, Battle.Status.CARRIED]
    battles = Battle.objects.filter(campaign=campaign).standing().exclude(status__in=unfought)
    parties = Party.objects.filter(battle__in=battles, players__isnull=False).order_by()
    return dict(parties.values_list("players").annotate(Count("pk")))
