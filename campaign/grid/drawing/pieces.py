"""Squads as counters, and fortifications with their sieges."""

import math
from collections.abc import Iterator

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaign.core import heraldry
from campaign.core.heraldry import INK
from campaign.grid.drawing.ground import centre, square
from campaign.grid.wording.names import fort_name, rank_name
from campaign.map.drawing import svg
from campaign.map.drawing.glyphs import glyph
from campaign.rules.grid import Cell, Fort, Rank, Side, State
from campaign.rules.grid.terms import MAX_MORALE, SIEGE_TURNS, seniority
from campaign.ui.numbers import signed

GOLD = "#f0c75a"
_PLATE = 'x="-22" y="-23" width="44" height="43" rx="6"'
_STAR = "l1.3 3.2 3.4.2-2.6 2.2.8 3.3-2.9-1.8-2.9 1.8.8-3.3-2.6-2.2 3.4-.2z"
_HALO = f'stroke="{svg.PAPER}" stroke-width="2.6" paint-order="stroke"'
_GAUGE = 18


def look_of(state: State, side: str | None) -> tuple[str, str]:
    look = state.sides.get(side or "", Side())
    return heraldry.safe_colour(look.colour), heraldry.safe_emblem(look.emblem)


def draw_squads(state: State, chosen: str | None) -> Iterator[str]:
    cells: dict[Cell, list[str]] = {}
    for unit in sorted(state.units(), key=lambda unit: state.squads[unit].side):
        cells.setdefault(state.squads[unit].at, []).append(unit)
    walls = {fort.at for fort in state.forts.values()}
    for cell, units in sorted(cells.items()):
        x, y = centre(cell)
        # A garrison stands small, so that its walls still show.
        room, drop = (0.72, 7) if cell in walls else (1, 0)
        for unit, (dx, dy, scale) in zip(units, _places(len(units)), strict=True):
            at = svg.pair((x + dx * room, y + dy * room + drop))
            yield (
                f'<g class="grid-counter" data-squad="{svg.escape(unit)}" transform="translate'
                f'({at})scale({scale * room:.2f})">{_counter(state, unit, unit == chosen)}</g>'
            )


def _places(count: int) -> list[tuple[float, float, float]]:
    if count == 2:
        return [(-14, -12, 0.66), (14, 12, 0.66)]
    across = math.ceil(math.sqrt(count))
    step, middle = 60 / across, (across - 1) / 2
    return [
        ((n % across - middle) * step, (n // across - middle) * step, 1 / across)
        for n in range(count)
    ]


def _counter(state: State, unit: str, is_chosen: bool) -> str:
    squad, members = state.squads[unit], state.members(unit)
    colour, emblem = look_of(state, squad.side)
    name = squad.name or unit
    morale = _("morale")
    title = f"{name}, {rank_name(squad.rank)}, {morale} {signed(squad.morale)}"
    plate = f'<rect {_PLATE} fill="{colour}" stroke="{INK}" stroke-width="1.5"'
    under = f'{plate} transform="translate(4 -4)"/>' if squad.army else ""
    ring = f'<rect {_PLATE} fill="none" stroke="{GOLD}" stroke-width="11"/>' if is_chosen else ""
    has_standard = any(state.squads[key].standard for key in members)
    return (
        f"<title>{svg.escape(title)}</title>{ring}"
        f'<rect {_PLATE} transform="translate(2 2.5)" fill-opacity=".35"/>{under}{plate}/>'
        f"{heraldry.icon(emblem, heraldry.ink_on(colour), 'translate(-18 -12)scale(.8)')}"
        f'<path d="M-22-12.5v-4.5a6 6 0 0 1 6-6h32a6 6 0 0 1 6 6v4.5z" fill="{INK}"/>'
        f"{_insignia(squad.rank)}{_standard(colour) if has_standard else ''}"
        f'<text x="11.5" y="3" font-size="15" fill="{heraldry.ink_on(colour)}">'
        f"{signed(squad.morale)}</text>{_gauge(squad.morale)}"
        f"{_count(len(members)) if squad.army else ''}"
        f'<text y="29.5" font-size="9.5" {_HALO}>{svg.escape(Truncator(name).chars(13))}</text>'
    )


def _insignia(rank: Rank | None) -> str:
    """A chevron for a Sergeant, then one star for each rank above."""
    if rank == Rank.SERGEANT:
        return f'<path d="M-7-15.5l7-4 7 4" fill="none" stroke="{GOLD}" stroke-width="2.4"/>'
    stars = seniority(rank) - 1
    data = "".join(f"M{11 * n - 5.5 * (stars - 1)} -22.3{_STAR}" for n in range(stars))
    return f'<path d="{data}" fill="{GOLD}"/>' if data else ""


def _standard(colour: str) -> str:
    return (
        f'<path d="M-24-32h17l-4 4 4 4h-17z" fill="{svg.PAPER}" stroke="{INK}"/>'
        f'<path d="M-23-28h10" stroke="{colour}" stroke-width="2.6"/>'
        f'<path d="M-24-33V0" stroke="{INK}" stroke-width="2"/>'
    )


def _gauge(morale: int) -> str:
    fill = "#2f9147" if morale > 0 else "#d2372c"
    reach = svg.number(morale * _GAUGE / MAX_MORALE)
    return (
        f'<rect x="-19" y="9" width="38" height="8" rx="2" fill="{svg.PAPER}" stroke="{INK}"/>'
        f'<path d="M0 10h{reach}v6H0z" fill="{fill}"/><path d="M0 9v8" stroke="{INK}"/>'
    )


def _count(squads: int) -> str:
    return (
        f'<circle cx="24" cy="-24" r="8" fill="{GOLD}" stroke="{INK}"/>'
        f'<text x="24" y="-20.5" font-size="10">×{squads}</text>'
    )


def draw_fort(state: State, fort: Fort) -> str:
    colour, emblem = look_of(state, fort.owner)
    label = svg.escape(Truncator(fort.name).chars(14))
    return (
        f"<g><title>{svg.escape(fort_name(fort.name, fort.at))}</title>"
        f'<path d="{square(fort.at, 3)}" fill="{colour}" fill-opacity=".28" stroke="{colour}" '
        f'stroke-width="3"/><g transform="translate({svg.pair(centre(fort.at))})">'
        f'<g transform="scale(2.2)">{glyph("fort", (0, 0))}</g>'
        f'<g transform="translate(-8 -27)scale(.5)">{heraldry.shield(colour, emblem)}</g>'
        f'<text y="29" font-size="10" font-family="{svg.SERIF}" {_HALO}>'
        f"{'' if state.units_at(fort.at) else label}</text></g></g>"
    )


def draw_sieges(state: State, fort: Fort) -> Iterator[str]:
    """Draw the count of a siege's turns on the edge between the besieger and the fort."""
    for unit, turns in fort.sieges.items():
        if squad := state.squads.get(unit):
            at = svg.pair(svg.between(centre(fort.at), centre(squad.at), 0.44))
            colour = look_of(state, squad.side)[0]
            yield (
                f'<g class="grid-siege" transform="translate({at})"><circle r="11.5" '
                f'fill="{colour}" stroke="{GOLD}" stroke-width="2"/><text y="4" font-size="11.5" '
                f'fill="{heraldry.ink_on(colour)}">{turns}/{SIEGE_TURNS}</text></g>'
            )
