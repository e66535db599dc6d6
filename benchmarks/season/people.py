"""What the club's people do when they open the site."""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random

from accounts.actions import note_visit
from benchmarks.season.games import Game, report_of
from campaign.battles.actions import answering, filling, playing, ruling
from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle, Party
from campaign.battles.summonses import awaited_from, is_for_dice_alone
from campaign.core import registry
from campaign.core.models import Campaign, Membership
from campaign.diplomacy.actions import relaying
from campaign.diplomacy.models import Letter
from campaign.friendlies.actions import arranging
from campaign.notifications.actions.choosing import dismiss_desk

Status = Battle.Status


class Luck(Enum):
    """What becomes of a battle, whoever plays it and however often it is carried over."""

    NEVER_REPORTED = auto()
    HALF_REPORTED = auto()
    DISPUTED = auto()
    AGREED = auto()


SHARES = {Luck.NEVER_REPORTED: 1 / 6, Luck.HALF_REPORTED: 1 / 6, Luck.DISPUTED: 1 / 10}
FRIENDLIES_ACCEPTED = 0.6


def arrive(seats: Sequence[Membership]) -> list[Membership]:
    rows = Membership.objects.select_related("campaign__turn", "side", "user")
    fresh = rows.in_bulk([seat.pk for seat in seats])
    for seat in fresh.values():
        assert seat.user is not None
        note_visit(seat.user)
    return [fresh[seat.pk] for seat in seats]


class Players:
    def __init__(self, game: Game, random: Random) -> None:
        self.game, self.random = game, random
        self._luck: dict[tuple[str, int], Luck] = {}

    def visit(self, seats: Sequence[Membership]) -> None:
        """Each does what his to-do list asks of him, so a duty that is not shown is not done."""
        if not (seats := arrive(seats)):
            return
        owing = {duty.seat for duty in registry.duties_of(seats[0].campaign, seats)}
        for seat in seats:
            self.game.look_around(seat, self.random)
            if seat in owing:
                self._do_duties(seat)

    def _do_duties(self, seat: Membership) -> None:
        self.game.play(seat, self.random)
        for friendly in seat.campaign.friendlies.proposed().of(seat).with_people():
            if not friendly.answer_of(seat):
                is_keen = self.random.random() < FRIENDLIES_ACCEPTED
                (arranging.accept if is_keen else arranging.decline)(seat, friendly)
        for battle in seat.campaign.battles.open().filter(parties__players=seat).with_parties():
            if party := battle.party_played_by(seat):
                self._attend_to(seat, party)

    def _attend_to(self, seat: Membership, party: Party) -> None:
        battle, luck = party.battle, self._luck_of(party.battle)
        is_first = party == battle.parties.all()[0]
        is_silent = luck == Luck.NEVER_REPORTED or (luck == Luck.HALF_REPORTED and not is_first)
        if awaited_from(seat, party):
            answering.accept(seat, battle)
        elif party.must_choose:
            playing.choose(seat, battle, None)
        elif is_silent:
            return
        elif battle.status == Status.FIGHTING and is_for_dice_alone(party):
            playing.offer_dice(seat, battle)
        elif battle.status == Status.FIGHTING and party.report is None:
            data = report_of(battle, party.key, self.random)
            playing.report(seat, battle, data, "", battle.revision)
        elif battle.status == Status.FIGHTING and (other := filling.half_to_fill(party)):
            data = report_of(battle, other.key, self.random)
            filling.fill_in(seat, battle, data, battle.revision)
        elif battle.status == Status.CONFIRMING and not party.has_confirmed:
            if luck == Luck.DISPUTED:
                playing.dispute(seat, battle, battle.revision, "It was not so")
            else:
                playing.confirm(seat, battle, battle.revision, self._proposal(battle))

    def _proposal(self, battle: Battle) -> object:
        """Where the rules ask for a verdict, a player proposes the one that the losses support."""
        assessment = kind_of(battle).assess(battle)
        return assessment.fair_verdict if assessment.needs_verdict else None

    def _luck_of(self, battle: Battle) -> Luck:
        number = battle.turn.number if battle.turn else 0
        if (battle.subject, number) not in self._luck:
            carried = battle.campaign.battles.filter(
                subject=battle.subject, turn__number=number - 1, status=Status.CARRIED
            )
            earlier = self._luck.get((battle.subject, number - 1)) if carried.exists() else None
            weights = [*SHARES.values(), 1 - sum(SHARES.values())]
            drawn = self.random.choices(list(Luck), weights)[0]
            self._luck[battle.subject, number] = earlier or drawn
        return self._luck[battle.subject, number]


class Master:
    """He clears the desk and never opens his inbox. All on it but letters counts as an act."""

    def __init__(self, seat: Membership, random: Random) -> None:
        self.seat, self.random = seat, random
        self.acts: set[str] = set()

    def visit(self) -> None:
        (seat,) = arrive([self.seat])
        campaign: Campaign = seat.campaign
        dismiss_desk(seat)
        waiting = Letter.objects.filter(thread__campaign=campaign, status=Letter.Status.WAITING)
        relaying.pass_on(seat, waiting.values_list("key", flat=True))
        urls = {item.url for find in registry.desk_items for item in find(seat)}
        self.acts |= urls
        for battle in campaign.battles.open().with_parties():
            if battle.ruling_url in urls:
                verdict, _words = self.random.choice(kind_of(battle).verdicts(battle))
                ruling.give_verdict(seat, battle, battle.revision, verdict, "As I judge it")
