"""The grid's past: figures for charts, an old position made to fit, and amended reports."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core.rulesets import Change, Figures
from campaign.grid.cells import cell_name
from campaign.grid.wording.names import Names, rank_name
from campaign.rules import grid
from campaign.rules.errors import RuleError
from campaign.rules.grid import Squad, State
from campaign.rules.grid.terms import bounded
from campaign.ui.numbers import signed


def figures_of(view: Mapping[str, Any]) -> Figures:
    state = view["state"]
    forts, fighters = dict.fromkeys(state["sides"], 0), dict.fromkeys(state["sides"], 0)
    for fort in state["forts"].values():
        if fort["owner"] in forts:
            forts[fort["owner"]] += 1
    for squad in state["squads"].values():
        leaders = bool(squad["rank"]) + squad["standard"]
        fighters[squad["side"]] += leaders + len(squad["soldiers"]) + squad["virtual"]
    return {"forts": forts if state["forts"] else {}, "fighters": fighters}


def fit(state: State, today: State) -> State:
    squads = {key: squad for key, squad in state.squads.items() if squad.side in today.sides}
    forts = {
        key: replace(fort, sieges={unit: n for unit, n in fort.sieges.items() if unit in squads})
        for key, fort in state.forts.items()
    }
    battles = tuple(b for b in state.battles if set(b.parties) <= today.sides.keys())
    return replace(
        state, sides=today.sides, rules=today.rules, squads=squads, forts=forts, battles=battles
    )


def _hits(squad: Squad) -> str:
    return ", ".join(str(soldier.hits) for soldier in squad.soldiers) or "—"


def _yes_or_no(flag: bool) -> str:
    return _("yes") if flag else _("no")


# What is put right only if it is still as the wrong report left it.
_TRAITS: dict[str, tuple[str, Callable[[Squad], object]]] = {
    "soldiers": (gettext_noop("%(squad)s: soldiers' hits %(would)s instead of %(was)s"), _hits),
    "rank": (
        gettext_noop("%(squad)s: %(would)s instead of %(was)s"),
        lambda squad: rank_name(squad.rank),
    ),
    "wins": (
        gettext_noop("%(squad)s: victories towards a rank %(would)s instead of %(was)s"),
        lambda squad: squad.wins,
    ),
    "standard": (
        gettext_noop("%(squad)s: standard-bearer %(would)s instead of %(was)s"),
        lambda squad: _yes_or_no(squad.standard),
    ),
}
_CHANGED = gettext_noop("This has changed since.")


def _with_name(trait: str) -> tuple[str, ...]:
    """An officer or a standard-bearer who did not fall after all gets his name back."""
    name = {"rank": "officer_name", "standard": "bearer_name"}.get(trait)
    return (trait, name) if name else (trait,)


class Adjuster:
    """Carries the difference that an amended report makes into today's position."""

    def __init__(self, names: Names, was: State, would: State, now: State) -> None:
        self.names, self.was, self.would, self.now = names, was, would, now
        self.changes: list[Change] = []

    def adjust(self) -> tuple[State, list[Change]]:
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

    def _try(self, change: Change, state: State | None) -> None:
        """With no state, what the change is about is no longer as it was."""
        if state is None:
            change = replace(change, applies=False, remark=_CHANGED)
        elif _is_sound(state):
            self.now = state
        else:
            remark = gettext_noop("Today's position does not allow it.")
            change = replace(change, applies=False, remark=remark)
        self.changes.append(change)

    def _about(self, squad: Squad, template: str, **params: object) -> Change:
        return Change(template, {"squad": self.names.squad(squad.id), **params}, (squad.side,))

    def _remove(self, was: Squad) -> None:
        others = {key: squad for key, squad in self.now.squads.items() if key != was.id}
        state = replace(self.now, squads=others) if was.id in self.now.squads else None
        self._try(self._about(was, gettext_noop("%(squad)s: leaves the board")), state)

    def _revive(self, would: Squad) -> None:
        text = gettext_noop("%(squad)s: returns to the board at %(cell)s")
        state = self.now.with_squads([replace(would, army=None)])
        change = self._about(would, text, cell=cell_name(would.at))
        self._try(change, None if would.id in self.now.squads else state)

    def _mend(self, was: Squad, would: Squad) -> None:
        for trait, (template, word) in _TRAITS.items():
            if getattr(was, trait) != getattr(would, trait):
                today, state = self.now.squads.get(was.id), None
                if today and getattr(today, trait) == getattr(was, trait):
                    mended = {name: getattr(would, name) for name in _with_name(trait)}
                    state = self.now.with_squads([replace(today, **mended)])
                self._try(self._about(was, template, was=word(was), would=word(would)), state)
        if count := would.virtual - was.virtual:
            today, state = self.now.squads.get(was.id), None
            if today:
                virtual = max(0, today.virtual + count)
                state = self.now.with_squads([replace(today, virtual=virtual)])
            text = gettext_noop("%(squad)s: virtual fighters %(count)s")
            self._try(self._about(was, text, count=signed(count)), state)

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
        self._try(self._about(was, text, step=signed(step)), state)

    def _move(self, keys: list[str]) -> None:
        """All at once, since a winner takes the very cell that the loser leaves."""
        was, would, now = self.was.squads, self.would.squads, self.now.squads
        unmoved = [key for key in keys if key in now and now[key].at == was[key].at]
        state = self.now.with_squads(replace(now[key], at=would[key].at) for key in unmoved)
        text = gettext_noop("%(squad)s: stands at %(would)s instead of %(was)s")
        for key in keys:
            cells = {"was": cell_name(was[key].at), "would": cell_name(would[key].at)}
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
        owners = {
            name: self.names.side(fort.owner) if fort.owner else _("nobody")
            for name, fort in (("was", was), ("would", would))
        }
        sides = tuple(self.now.sides)
        self._try(Change(text, {"fort": self.names.fort(key), **owners}, sides), state)


def _is_sound(state: State) -> bool:
    try:
        grid.check_state(state)
    except RuleError:
        return False
    return True
