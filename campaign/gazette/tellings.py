"""A settled battle, told as far as the reader may know it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.battles.attachments import photographs_of
from campaign.battles.kinds import title_of
from campaign.battles.models import Battle, BattleQuerySet, Party
from campaign.core.models import Side
from campaign.gazette.people import Person
from campaign.gazette.readers import Reader

# The most telling result first.
RESULTS = (Battle.Result.ROUT, Battle.Result.VICTORY, Battle.Result.TACTICAL, Battle.Result.DRAW)


class Name(NamedTuple):
    text: str
    url: str


@dataclass(frozen=True, kw_only=True)
class Combatant:
    name: str
    side: Side | None
    players: Sequence[Name]
    has_won: bool
    story: str


@dataclass(frozen=True, kw_only=True)
class Telling:
    """Pages get this and never the battle. What the reader may not know is empty."""

    sentence: str
    title: str
    url: str
    turn: int | None
    combatants: Sequence[Combatant]
    photographs: Sequence[str]
    is_amended: bool
    is_friendly: bool
    by_dice: bool

    @property
    def line(self) -> str:
        return f"{self.title}. {self.sentence}" if self.title else self.sentence


def for_telling(battles: BattleQuerySet) -> BattleQuerySet:
    return battles.with_parties().select_related("friendly")


def _is_friendly(battle: Battle) -> bool:
    return hasattr(battle, "friendly")


def weight(battle: Battle) -> tuple[object, ...]:
    """A turn's best news first. Ties go by the random key, since rows are in the map's order."""
    has_neutrals = any(party.side_id is None for party in battle.parties.all())
    by_dice = battle.settled_by == Battle.SettledBy.DICE
    if battle.turn_id is None:  # An invasion's battles are told as a tale, in their order.
        return _is_friendly(battle), True, battle.settled_at, battle.pk
    rank = RESULTS.index(Battle.Result(battle.result)) if battle.result else len(RESULTS)
    return False, False, has_neutrals, by_dice, rank, battle.key


def tell(reader: Reader, battles: Iterable[Battle]) -> list[Telling]:
    """Takes some of `reader.battles()`, fetched `for_telling`."""
    battles = list(battles)
    pictures = photographs_of(reader.campaign, filter(reader.reads_stories, battles))

    def addresses(battle: Battle) -> list[str]:
        shown = filter(reader.may_show, pictures.get(battle.pk, ()))
        return [reader.url("photograph", picture.key) for picture in shown]

    return [telling_of(reader, battle, addresses(battle)) for battle in battles]


def telling_of(reader: Reader, battle: Battle, photographs: Sequence[str]) -> Telling:
    with_stories = reader.reads_stories(battle)
    # The winner first: the parties' own order would tell who attacked.
    parties = sorted(battle.parties.all(), key=lambda p: (p.outcome != Party.Outcome.WON, str(p)))
    by_dice = battle.settled_by == Battle.SettledBy.DICE
    combatants = [
        Combatant(
            name=str(party),
            side=party.side,
            players=[] if by_dice else _players(reader, party),
            has_won=party.outcome == Party.Outcome.WON,
            story=reader.quote(party.story)
            if with_stories and not party.has_outdated_story
            else "",
        )
        for party in parties
    ]
    return Telling(
        sentence=_sentence(battle, combatants),
        title=title_of(battle) if reader.knows_place(battle) else "",
        url=battle.get_absolute_url() if reader.may_open(battle) else "",
        turn=battle.turn.number if battle.turn else None,
        combatants=combatants,
        photographs=photographs,
        is_amended=battle.is_amended,
        is_friendly=_is_friendly(battle),
        by_dice=by_dice,
    )


def _players(reader: Reader, party: Party) -> list[Name]:
    people = map(Person.of, party.appearances.all())
    return [Name(reader.name(person), reader.link_to(person)) for person in people]


def _sentence(battle: Battle, combatants: Sequence[Combatant]) -> str:
    names = [combatant.name for combatant in combatants]
    if _is_friendly(battle):  # It is the players' game, and both may be of one side.
        names = [", ".join(name.text for name in each.players) or each.name for each in combatants]
        won, drew = _("%(first)s won against %(second)s"), _("%(first)s and %(second)s drew")
        text = won if combatants[0].has_won else drew
    elif not combatants[0].has_won:
        text = _("%(first)s drew with %(second)s")
    elif battle.result == Battle.Result.ROUT:
        text = _("%(first)s routed %(second)s")
    elif battle.result == Battle.Result.TACTICAL:
        text = _("%(first)s narrowly beat %(second)s")
    else:
        text = _("%(first)s beat %(second)s")
    first, *others = names
    return text % {"first": first, "second": ", ".join(others)}
