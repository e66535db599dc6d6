"""What a ruleset supplies so that its battles can be briefed, reported and judged."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django.forms import Form
from django.utils.translation import gettext as _

from campaign.battles.models import Battle, Party
from campaign.core.models import Membership
from campaign.core.registry import Panel
from campaign.rules.dice import Dice
from campaign.rules.events import Event

# The posted fields and files of a form, as its keyword arguments; empty for a blank form.
Posted = Mapping[str, Any]


class DataForm(Form):
    """A form that stands for one piece of a kind's JSON. Its `template_name` may lay it out."""

    def value(self) -> Any:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Assessment:
    """What the reports come to, with the battle's verdict if it has one."""

    summary: str
    # One of `Battle.Result`, or empty while it needs a verdict.
    result: str
    winner: str | None = None
    needs_verdict: bool = False
    # Stands in for the players' proposal where the site plays one of the parties.
    fair_verdict: Any = None
    # Why a master must look at it even when the players agree.
    query: str = ""


@dataclass(frozen=True)
class Rolled:
    reports: Mapping[str, Any]
    verdict: Any = None


class BattleKind(ABC):
    """A ruleset's battles. Methods get them `with_parties()`, and a `report` may be None."""

    key: ClassVar[str]
    # Each party reports its own half; otherwise any one party reports for all.
    in_halves: ClassVar[bool] = True
    # Whether people may leave it to dice. One that the site plays alone is rolled in any case.
    has_dice: ClassVar[bool] = True
    # Its briefing is short, and stands above all else on the page until there is a result.
    leads_with_briefing: ClassVar[bool] = False
    # A party with no player is not left to the site at once: its people may have yet to join.
    waits_for_players: ClassVar[bool] = False

    @abstractmethod
    def title(self, party: Party) -> str:
        """What everybody calls the battle, from its row and any one briefed party's."""

    @abstractmethod
    def briefing(self, party: Party) -> Panel: ...

    def is_played_on_screen(self, battle: Battle) -> bool:
        """A computer game leaves screenshots and replays, where a table gives photographs."""
        return False

    def province_of(self, battle: Battle) -> str:
        """The key of the province that it is fought in, for the master's texts about it."""
        return battle.subject

    def points_at_table(self, party: Party) -> int | None:
        """The most that this party may field, where the campaign counts in points."""
        return None

    @abstractmethod
    def report_form(self, party: Party, posted: Posted, draft: Any) -> DataForm:
        """The form for a party's report. `draft` is an earlier one, which may no longer fit."""

    def opponents_form(self, party: Party, posted: Posted) -> DataForm:
        """The form on which an opponent writes this party's half. It must show him no secret."""
        raise NotImplementedError

    def list_limit(self, party: Party) -> int | None:
        """What a briefed party's army list may come to, if the briefing gives a size."""
        return self.points_at_table(party)

    def size_text(self, party: Party) -> str:
        """How much a briefed party brings to the table, for the club-night sheet."""
        size = self.list_limit(party)
        return "" if size is None else _("size %(size)s") % {"size": size}

    def earlier_report(self, party: Party) -> Party | None:
        """For a battle of no turn: who reported it, before it was taken back and opened anew."""
        return None

    @abstractmethod
    def check_report(self, party: Party, report: Any) -> None:
        """Raise a RuleError or a Refusal if this cannot have happened."""

    def judge(self, battle: Battle) -> Any:
        """What a settled battle keeps as its `judgement`, and is assessed by from then on.

        A kind whose briefings hold all the rules that judge it needs none.
        """
        return None

    @abstractmethod
    def assess(self, battle: Battle) -> Assessment:
        """Judge a battle that has a whole report or a verdict."""

    def is_told_in(self, battle: Battle, events: Sequence[Event]) -> bool:
        """Whether these events of its turn's aftermath tell how it ended."""
        return False

    @abstractmethod
    def outcome(self, battle: Battle, reader: Party | None) -> Panel:
        """The assessment, laid out as this party, or with None a master, may see it."""

    @abstractmethod
    def verdicts(self, battle: Battle) -> list[tuple[Any, str]]:
        """Each verdict that could be given, with its words."""

    def dice(self, battle: Battle) -> Dice:
        """The dice of its turn. A kind that has no turns must say whose they are."""
        assert battle.turn is not None
        return battle.turn.dice

    def roll(self, battle: Battle) -> Rolled:
        """Ordinary reports for every party, made by the battle's own dice."""
        raise NotImplementedError

    def answer(self, party: Party) -> Any:
        """The half of a party that the site plays, once the others have reported theirs."""
        return self.roll(party.battle).reports[party.key]

    def may_wait(self, battle: Battle) -> bool:
        """Whether it can be carried over to the next turn. If not, it lapses instead."""
        return True

    def choice_form(self, party: Party, posted: Posted) -> DataForm:
        """What a party that `must_choose` decides before the battle, such as its ambush."""
        raise NotImplementedError

    def choose(self, party: Party, choice: Any) -> bool:
        """Apply a choice (None is the default) to the parties' `choice` and `briefing`, which
        the caller saves. Say whether there is still a battle."""
        raise NotImplementedError

    def extras(self, battle: Battle, seat: Membership, *, for_master: bool) -> list[Panel]:
        """Further pieces for the battle's page, or for the masters' page on it."""
        return []

    def settled(self, battle: Battle) -> None:  # noqa: B027
        """React to a settled battle, under the lock. The campaign is woken in any case."""


KINDS: dict[str, BattleKind] = {}


def register(kind: BattleKind) -> None:
    KINDS[kind.key] = kind


def kind_of(battle: Battle) -> BattleKind:
    return KINDS[battle.kind]


def title_of(battle: Battle, reader: Membership | None = None) -> str:
    """Without a reader, it is a title that any of the battle's players may see."""
    for party in battle.parties.all():
        is_hidden = party.is_veiled and not battle.campaign.has_ended
        if is_hidden and (reader is None or reader in party.players.all()):
            return title_for(party)
    return full_title(battle)


def title_for(party: Party) -> str:
    """The title as this party knows it."""
    return _("A clash with the neutrals") if party.is_veiled else kind_of(party.battle).title(party)


def place_known_to(party: Party) -> str:
    return title_for(party) if party.is_veiled else party.battle.place


def full_title(battle: Battle) -> str:
    return kind_of(battle).title(next(party for party in battle.parties.all() if party.briefing))


def reporter_of(battle: Battle) -> Party | None:
    """The party that holds the report, where one party reports for all."""
    return next((party for party in battle.parties.all() if party.report is not None), None)


def result_of(battle: Battle) -> Assessment | None:
    """The battle's assessment, or None if it has no whole report or verdict that counts."""
    if battle.is_rolled_back or battle.status in Battle.UNFOUGHT:
        return None
    if battle.is_whole or battle.verdict is not None:
        return kind_of(battle).assess(battle)
    return None


def verdict_text(battle: Battle, verdict: Any) -> str:
    return next((words for each, words in kind_of(battle).verdicts(battle) if each == verdict), "")
