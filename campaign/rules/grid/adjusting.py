"""Old turns and today's position: fit an old one to today, or carry an amended report into it."""

from dataclasses import replace

from campaign.rules.adjusting import Adjustment, Slot
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.grid.soundness import check_state
from campaign.rules.grid.state import Squad, State
from campaign.rules.grid.terms import bounded


def fit(state: State, today: State) -> State:
    """An old position under today's rules, without the sides that have been deleted since."""
    squads = {key: squad for key, squad in state.squads.items() if squad.side in today.sides}
    forts = {
        key: replace(fort, sieges={unit: n for unit, n in fort.sieges.items() if unit in squads})
        for key, fort in state.forts.items()
    }
    battles = tuple(b for b in state.battles if set(b.parties) <= today.sides.keys())
    state = replace(state, sides=today.sides, squads=squads, forts=forts, battles=battles)
    return within_hits(replace(state, rules=today.rules))


def within_hits(state: State) -> State:
    """Soldiers lose the hits that the rules no longer allow. A battle is fought as it began."""
    most = state.rules.max_hits
    return state.with_squads(
        replace(squad, soldiers=tuple(replace(s, hits=min(s.hits, most)) for s in squad.soldiers))
        for squad in state.squads.values()
        if not state.battle_of(squad.id)
    )


def adjust(was: State, would: State, now: State) -> tuple[State, list[Adjustment]]:
    """An aftermath gave `was` and should have given `would`: carry the difference into `now`."""
    return _Adjuster(was, would, now).adjust()


# A squad's fields that are put right only if they are still as the wrong report left them.
# Each field's name is also the kind of its slots.
_TRAITS = {
    "soldiers": gettext_noop("%(squad)s: soldiers' hits %(would)s instead of %(was)s"),
    "rank": gettext_noop("%(squad)s: %(would)s instead of %(was)s"),
    "wins": gettext_noop("%(squad)s: victories towards a rank %(would)s instead of %(was)s"),
    "standard": gettext_noop("%(squad)s: standard-bearer %(would)s instead of %(was)s"),
}
_CHANGED = gettext_noop("This has changed since.")


def _with_name(trait: str) -> tuple[str, ...]:
    """An officer or a standard-bearer who did not fall after all gets his name back."""
    name = {"rank": "officer_name", "standard": "bearer_name"}.get(trait)
    return (trait, name) if name else (trait,)


class _Adjuster:
    def __init__(self, was: State, would: State, now: State) -> None:
        self.was, self.would, self.now = was, would, now
        self.changes: list[Adjustment] = []

    def adjust(self) -> tuple[State, list[Adjustment]]:
        was, would = self.was.squads, self.would.squads
        both = sorted(was.keys() & would.keys())
        for key in sorted(was.keys() - would.keys()):
            self._remove(was[key])
        for key in both:
            self._mend(was[key], would[key])
        for key in both:
            self._hearten(was[key], would[key])
        self._move([key for key in both if was[key].at != would[key].at])
        for key in sorted(would.keys() - was.keys()):
            self._revive(would[key])
        for key in self.was.forts:
            self._hand_over(key)
        return self.now, self.changes

    def _try(self, change: Adjustment, state: State | None) -> None:
        """Take `state` if it is sound. None means that the change's subject has changed since."""
        if state is None:
            change = replace(change, applies=False, remark=_CHANGED)
        elif _is_sound(state):
            self.now = state
        else:
            remark = gettext_noop("Today's position does not allow it.")
            change = replace(change, applies=False, remark=remark)
        self.changes.append(change)

    def _about(self, squad: Squad, template: str, **slots: Slot) -> Adjustment:
        return Adjustment(template, {"squad": Slot("squad", squad.id), **slots}, (squad.side,))

    def _remove(self, was: Squad) -> None:
        others = {key: squad for key, squad in self.now.squads.items() if key != was.id}
        state = replace(self.now, squads=others) if was.id in self.now.squads else None
        self._try(self._about(was, gettext_noop("%(squad)s: leaves the board")), state)

    def _revive(self, would: Squad) -> None:
        text = gettext_noop("%(squad)s: returns to the board at %(cell)s")
        state = self.now.with_squads([replace(would, army=None)])
        change = self._about(would, text, cell=Slot("cell", would.at))
        self._try(change, None if would.id in self.now.squads else state)

    def _mend(self, was: Squad, would: Squad) -> None:
        for trait, template in _TRAITS.items():
            if getattr(was, trait) != getattr(would, trait):
                today, state = self.now.squads.get(was.id), None
                if today and getattr(today, trait) == getattr(was, trait):
                    mended = {name: getattr(would, name) for name in _with_name(trait)}
                    state = self.now.with_squads([replace(today, **mended)])
                slots = _instead(trait, getattr(was, trait), getattr(would, trait))
                self._try(self._about(was, template, **slots), state)
        if count := would.virtual - was.virtual:
            today, state = self.now.squads.get(was.id), None
            if today:
                virtual = max(0, today.virtual + count)
                state = self.now.with_squads([replace(today, virtual=virtual)])
            text = gettext_noop("%(squad)s: virtual fighters %(count)s")
            self._try(self._about(was, text, count=Slot("signed", count)), state)

    def _hearten(self, was: Squad, would: Squad) -> None:
        """An army has one morale, so it goes by today's commander."""
        step, today = would.morale - was.morale, self.now.squads.get(was.id)
        if not step or (today and today.unit != today.id and today.unit == was.unit):
            return
        state = None
        if today and today.unit == today.id:
            state = self.now.with_squads(
                replace(self.now.squads[key], morale=bounded(today.morale + step))
                for key in self.now.members(today.id)
            )
        text = gettext_noop("%(squad)s: morale %(step)s")
        self._try(self._about(was, text, step=Slot("signed", step)), state)

    def _move(self, keys: list[str]) -> None:
        """Move the squads all at once, since a winner takes the very cell that the loser leaves."""
        was, would, now = self.was.squads, self.would.squads, self.now.squads
        unmoved = [key for key in keys if key in now and now[key].at == was[key].at]
        state = self.now.with_squads(replace(now[key], at=would[key].at) for key in unmoved)
        text = gettext_noop("%(squad)s: stands at %(would)s instead of %(was)s")
        for key in keys:
            cells = _instead("cell", was[key].at, would[key].at)
            self._try(self._about(was[key], text, **cells), state if key in unmoved else None)

    def _hand_over(self, key: str) -> None:
        was, would, today = self.was.forts[key], self.would.forts[key], self.now.forts.get(key)
        if was == would:
            return
        state = None
        if today and (today.owner, today.sieges) == (was.owner, was.sieges):
            fort = replace(today, owner=would.owner, sieges=would.sieges)
            state = replace(self.now, forts={**self.now.forts, key: fort})
        if was.owner == would.owner:
            text = gettext_noop("%(fort)s: its siege goes differently")
        else:
            text = gettext_noop("%(fort)s: held by %(would)s instead of %(was)s")
        slots = {"fort": Slot("fort", key), **_instead("side", was.owner, would.owner)}
        sides = tuple(self.now.sides)
        self._try(Adjustment(text, slots, sides), state)


def _instead(kind: str, was: object, would: object) -> dict[str, Slot]:
    return {"was": Slot(kind, was), "would": Slot(kind, would)}


def _is_sound(state: State) -> bool:
    try:
        check_state(state)
    except RuleError:
        return False
    return True
