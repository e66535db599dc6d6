"""Everything that a turn's report can tell.

Fields hold keys. `side` is whom the event befell; it is NEUTRAL in some that only masters see.
"""

from dataclasses import dataclass
from typing import Literal

from campaign.rules.errors import RuleError
from campaign.rules.events import NEUTRAL, Event
from campaign.rules.provinces.judging import Judgement
from campaign.rules.provinces.orders import Gift, Order, Recruit, Shift
from campaign.rules.provinces.relations import Pact
from campaign.rules.provinces.state import EncounterKind, ScoutReport

MASTERS: tuple[str, ...] = ()


def only(*parties: str) -> tuple[str, ...]:
    """The audience of these parties. Neutrals are told nothing."""
    return tuple(party for party in parties if party != NEUTRAL)


@dataclass(frozen=True, slots=True)
class Reason:
    """A RuleError that can be stored."""

    template: str
    params: dict[str, int | str]

    @classmethod
    def of(cls, error: RuleError) -> "Reason":
        params = {k: v if isinstance(v, int) else str(v) for k, v in error.params.items()}
        return cls(error.template, params)

    def error(self) -> RuleError:
        return RuleError(self.template, **self.params)


# Before anything moves


@dataclass(frozen=True, kw_only=True)
class GiftSent(Event, kind="provinces.gift_sent"):
    side: str
    gift: Gift


@dataclass(frozen=True, kw_only=True)
class GiftRefused(Event, kind="provinces.gift_refused"):
    side: str
    gift: Gift
    reason: Reason


@dataclass(frozen=True, kw_only=True)
class Recruited(Event, kind="provinces.recruited"):
    side: str
    recruit: Recruit
    paid: int


@dataclass(frozen=True, kw_only=True)
class RecruitRefused(Event, kind="provinces.recruit_refused"):
    side: str
    recruit: Recruit
    reason: Reason


@dataclass(frozen=True, kw_only=True)
class Regrouped(Event, kind="provinces.regrouped"):
    side: str
    province: str
    regiment: str
    unit: str
    count: int
    from_army: str
    army: str


@dataclass(frozen=True, kw_only=True)
class RegroupRefused(Event, kind="provinces.regroup_refused"):
    side: str
    regiment: str
    army: str
    reason: Reason


@dataclass(frozen=True, kw_only=True)
class Shifted(Event, kind="provinces.shifted"):
    """Figures of `regiment` joined `into`, which a split has founded."""

    side: str
    province: str
    regiment: str
    into: str
    unit: str
    count: int
    from_army: str
    army: str
    outcome: Literal["split", "merged"]


@dataclass(frozen=True, kw_only=True)
class ShiftRefused(Event, kind="provinces.shift_refused"):
    side: str
    shift: Shift
    reason: Reason


@dataclass(frozen=True, kw_only=True)
class OrderRefused(Event, kind="provinces.order_refused"):
    side: str
    army: str
    order: Order
    reason: Reason


# Movement


@dataclass(frozen=True, kw_only=True)
class Marched(Event, kind="provinces.marched"):
    """An army marched. The outcome `open` is a plain move into its own or an ally's land."""

    side: str
    army: str
    origin: str
    province: str
    outcome: Literal["open", "hidden", "discovered"]


@dataclass(frozen=True, kw_only=True)
class LayLow(Event, kind="provinces.lay_low"):
    """A hidden army stayed where it was and rolled again."""

    side: str
    army: str
    province: str
    discovered: bool


@dataclass(frozen=True, kw_only=True)
class Attacked(Event, kind="provinces.attacked"):
    """An army attacked. `origin` is `province` if it attacked where it stood."""

    side: str
    army: str
    origin: str
    province: str


@dataclass(frozen=True, kw_only=True)
class HeadOn(Event, kind="provinces.head_on"):
    """The armies of `halted`, bound for `target`, were stopped in `province` by `advancing`."""

    halted: str
    advancing: str
    province: str
    target: str


@dataclass(frozen=True, kw_only=True)
class IntrudersDiscovered(Event, kind="provinces.intruders_discovered"):
    """The owner, `side`, learns that troops of `party` are in its province."""

    side: str
    province: str
    party: str


@dataclass(frozen=True, kw_only=True)
class Captured(Event, kind="provinces.captured"):
    side: str
    province: str
    previous: str | None


@dataclass(frozen=True, kw_only=True)
class ProvinceLost(Event, kind="provinces.province_lost"):
    side: str
    province: str
    taken_by: str


@dataclass(frozen=True, kw_only=True)
class NotCaptured(Event, kind="provinces.not_captured"):
    side: str
    province: str
    why: Literal["monsters", "too_weak", "invasion_only", "friend_first", "at_peace"]


@dataclass(frozen=True, kw_only=True)
class InvasionOpened(Event, kind="provinces.invasion_opened"):
    province: str
    invader: str
    defender: str


# Scouting


@dataclass(frozen=True, kw_only=True)
class Scouted(Event, kind="provinces.scouted"):
    """Scouts looked at a province. With no `report` no dice are shown, whatever the cause (P15)."""

    side: str
    army: str
    province: str
    report: ScoutReport | None


@dataclass(frozen=True, kw_only=True)
class ReportShared(Event, kind="provinces.report_shared"):
    """`side` got a report from the scouts of its ally, `party`."""

    side: str
    party: str
    province: str
    report: ScoutReport


@dataclass(frozen=True, kw_only=True)
class StealthFailed(Event, kind="provinces.stealth_failed"):
    """For the masters alone: the die of scouts who learnt nothing."""

    side: str
    army: str
    province: str
    discovered: bool


@dataclass(frozen=True, kw_only=True)
class ScoutsSpotted(Event, kind="provinces.scouts_spotted"):
    """`side` has discovered scouts of `party`, and may ambush them."""

    side: str
    province: str
    party: str


@dataclass(frozen=True, kw_only=True)
class AmbushCalledOff(Event, kind="provinces.ambush_called_off"):
    """No ambush took place: `side` committed nothing, or it was not played in time (`lapsed`)."""

    side: str
    province: str
    party: str
    lapsed: bool


# Battles


@dataclass(frozen=True, kw_only=True)
class BattleBegun(Event, kind="provinces.battle_begun"):
    province: str
    battle_kind: EncounterKind
    values: dict[str, int]
    attacker: str | None
    ambusher: str | None
    carried: bool


@dataclass(frozen=True, kw_only=True)
class Waited(Event, kind="provinces.waited"):
    """A side's force waited while two other parties fought in the province."""

    side: str
    province: str


@dataclass(frozen=True, kw_only=True)
class BattleEnded(Event, kind="provinces.battle_ended"):
    province: str
    battle_kind: EncounterKind
    attacker: str | None
    ambusher: str | None
    judgement: Judgement


@dataclass(frozen=True, kw_only=True)
class BattleCarried(Event, kind="provinces.battle_carried"):
    province: str
    parties: tuple[str, ...]


# Aftermath


@dataclass(frozen=True, kw_only=True)
class Figures:
    """So many figures of one regiment."""

    army: str
    regiment: str
    unit: str
    count: int


@dataclass(frozen=True, kw_only=True)
class Fell(Event, kind="provinces.fell"):
    side: str
    province: str
    figures: Figures


@dataclass(frozen=True, kw_only=True)
class Withdrew(Event, kind="provinces.withdrew"):
    side: str
    province: str
    figures: Figures
    refuge: str


@dataclass(frozen=True, kw_only=True)
class Retreated(Event, kind="provinces.retreated"):
    side: str
    province: str
    refuge: str


@dataclass(frozen=True, kw_only=True)
class Destroyed(Event, kind="provinces.destroyed"):
    side: str
    province: str
    figures: Figures
    why: Literal["rout", "melee", "reserve", "no_refuge"]


@dataclass(frozen=True, kw_only=True)
class Deserted(Event, kind="provinces.deserted"):
    side: str
    province: str
    figures: Figures
    came_back: bool


@dataclass(frozen=True, kw_only=True)
class WoundedRecovered(Event, kind="provinces.wounded_recovered"):
    """A regiment's `fallen` rolled for recovery. `figures` recovered; there may be none."""

    side: str
    province: str
    figures: Figures
    fallen: int
    by_master: bool


@dataclass(frozen=True, kw_only=True)
class ScoutsReturned(Event, kind="provinces.scouts_returned"):
    """Scouts came back, or were lost.

    `province` is where they now are, or for the lost the one that they left.
    """

    side: str
    province: str
    figures: Figures
    outcome: Literal["rejoined", "reformed", "lost"]


@dataclass(frozen=True, kw_only=True)
class ArmySplit(Event, kind="provinces.army_split"):
    side: str
    army: str
    new_army: str
    province: str


@dataclass(frozen=True, kw_only=True)
class CameIntoOpen(Event, kind="provinces.came_into_open"):
    """A hidden army ended the turn in its side's own province, or an ally's."""

    side: str
    army: str
    province: str


@dataclass(frozen=True, kw_only=True)
class InvasionEnded(Event, kind="provinces.invasion_ended"):
    province: str
    invader: str
    defender: str
    status: str


# The next turn


@dataclass(frozen=True, kw_only=True)
class GiftArrived(Event, kind="provinces.gift_arrived"):
    """A gift from `party` reached the side that it was meant for."""

    party: str
    gift: Gift


@dataclass(frozen=True, kw_only=True)
class GiftLapsed(Event, kind="provinces.gift_lapsed"):
    side: str
    gift: Gift


@dataclass(frozen=True, kw_only=True)
class PactMade(Event, kind="provinces.pact_made"):
    pact: Pact


@dataclass(frozen=True, kw_only=True)
class PactDenounced(Event, kind="provinces.pact_denounced"):
    """`party` denounced the pact, whose `until` is the new last turn."""

    party: str
    pact: Pact


@dataclass(frozen=True, kw_only=True)
class PactEnded(Event, kind="provinces.pact_ended"):
    pact: Pact
    why: Literal["ran_out", "side_out", "annulled"]


@dataclass(frozen=True, kw_only=True)
class IncomePaid(Event, kind="provinces.income_paid"):
    """A side got its income. `coins` exceeds `earned` where the minimum income applied."""

    side: str
    provinces: int
    earned: int
    coins: int
    treasury: int


@dataclass(frozen=True, kw_only=True)
class PrizePaid(Event, kind="provinces.prize_paid"):
    """What a side's friendlies earned. Below zero, it is taken back."""

    side: str
    coins: int
    treasury: int


@dataclass(frozen=True, kw_only=True)
class NewOwnerSeen(Event, kind="provinces.new_owner_seen"):
    side: str
    province: str
    owner: str | None


@dataclass(frozen=True, kw_only=True)
class ForcesSeen(Event, kind="provinces.forces_seen"):
    side: str
    province: str
    parties: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class SideOut(Event, kind="provinces.side_out"):
    side: str
