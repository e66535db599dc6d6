"""A settled battle, told as far as the reader may know it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.battles.attachments import photographs_of
from campaign.battles.kinds import title_of
from campaign.battles.models import Battle, Party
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

    @property
    def line_up(self) -> str:
        """Who played, in the sentence's order. A friendly's sentence says so itself."""
        if self.is_friendly or not any(each.players for each in self.combatants):
            return ""
        teams = (", ".join(n.text for n in each.players) or each.name for each in self.combatants)
        return " – ".join(teams)


def news_order(battle: Battle) -> tuple[object, ...]:
    """A turn's best news first. Ties go by the random key, since rows are in the map's order."""
    has_neutrals = any(party.side_id is None for party in battle.parties.all())
    by_dice = battle.settled_by == Battle.SettledBy.DICE
    if battle.turn_id is None:  # An invasion's battles are told as a tale, in their order.
        return battle.is_friendly, True, battle.settled_at, battle.pk
    rank = RESULTS.index(Battle.Result(battle.result)) if battle.result else len(RESULTS)
    return False, False, has_neutrals, by_dice, rank, battle.key


def tell(reader: Reader, battles: Iterable[Battle]) -> list[Telling]:
    """Takes some of `reader.battles()`, with their parties."""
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
    combatants = [_combatant(reader, battle, party, with_stories) for party in parties]
    return Telling(
        sentence=_sentence(battle, combatants),
        title=title_of(battle) if reader.knows_place(battle) else "",
        url=battle.get_absolute_url() if reader.may_open(battle) else "",
        turn=battle.turn.number if battle.turn else None,
        combatants=combatants,
        photographs=photographs,
        is_amended=battle.is_amended,
        is_friendly=battle.is_friendly,
        by_dice=battle.settled_by == Battle.SettledBy.DICE,
    )


def _combatant(reader: Reader, battle: Battle, party: Party, with_story: bool) -> Combatant:
    played = () if battle.settled_by == Battle.SettledBy.DICE else party.appearances.all()
    players = [Name(reader.name(each), reader.link_to(each)) for each in map(Person.of, played)]
    # A friendly is its players' game: they may be of one side, or of none.
    own_name = ", ".join(name.text for name in players) if battle.is_friendly else ""
    return Combatant(
        name=own_name or str(party),
        side=party.side,
        players=players,
        has_won=party.outcome == Party.Outcome.WON,
        story=reader.quote(party.story) if with_story and not party.has_outdated_story else "",
    )


def _sentence(battle: Battle, combatants: Sequence[Combatant]) -> str:
    if battle.is_friendly:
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
    first, *others = (combatant.name for combatant in combatants)
    return text % {"first": first, "second": ", ".join(others)}
