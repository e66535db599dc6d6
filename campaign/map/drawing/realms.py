"""Draws who holds what, and the fog over what the reader cannot see."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe

from campaign.core import heraldry
from campaign.map.drawing.board import Board
from campaign.map.drawing.scene import Livery, Overlay

_CLOUDS = (
    '<pattern id="map-clouds" width="120" height="84" patternUnits="userSpaceOnUse">'
    '<path d="M0 0h120v84H0z" fill="#667080" fill-opacity=".34"/><path fill="#fff" '
    'fill-opacity=".2" d="M8 30a7 7 0 0 1 6-11 11 11 0 0 1 21-4 8 8 0 0 1 12 5 5 5 0 0 1 3 10z'
    'M68 72a5 5 0 0 1 3-10 8 8 0 0 1 12-5 11 11 0 0 1 21 4 7 7 0 0 1 6 11z"/></pattern>'
)
_EYES = (
    '<pattern id="map-eyes" width="44" height="44" patternUnits="userSpaceOnUse">'
    f'<g opacity=".6">{heraldry.icon("eye", heraldry.INK, "translate(3 3)scale(.6)")}'
    f"{heraldry.icon('eye', heraldry.INK, 'translate(25 25)scale(.6)')}</g></pattern>"
)


def draw_realms(board: Board, overlay: Overlay, apart: bool = False) -> SafeString:
    """The layer `#map-realms`. A side's land is one path, however many provinces it has.

    Drawn `apart` from its board, it names the board's pieces by number and does not repeat them.
    """
    held: dict[tuple[str, bool], list[str]] = defaultdict(list)
    stale, fog = set(overlay.stale), set(overlay.fog)
    for key in board.shapes:
        if side := overlay.owners.get(key):
            held[side, key in stale].append(key)
    unseen = _path(board, [number for key, number in board.shapes.items() if key in fog], apart)
    draw = _kept_realm if apart else _realm
    realms = "".join(
        draw(f"map-realm-{n}", board, tuple(keys), overlay.livery(side), remembered, apart)
        for n, ((side, remembered), keys) in enumerate(held.items())
    )
    realms += "".join(
        _allied(f"map-realm-{n}")
        for n, (side, remembered) in enumerate(held)
        if side in overlay.allies and not remembered
    )
    if lent := [number for key, number in board.shapes.items() if key in overlay.lent_sight]:
        realms += (
            f'{_EYES}<path class="map-lent" {_path(board, lent, apart)} fill="url(#map-eyes)"/>'
        )
    return mark_safe(
        f'<g id="map-realms">{_CLOUDS}<path class="map-fog" {unseen} fill="url(#map-clouds)"/>'
        f"{realms}</g>"
    )


@lru_cache(256)
def side_pattern(name: str, livery: Livery) -> str:
    """A fill for a side's land, used as `url(#name)`: a wash of its colour under its pattern."""
    colour, size = heraldry.safe_colour(livery.colour), heraldry.PATTERN_SIZE
    strokes = heraldry.PATTERNS[heraldry.safe_emblem(livery.emblem)]
    # A pale colour would lose its pattern against the parchment.
    ink, opacity = (colour, 0.6) if heraldry.luminance(colour) < 0.3 else (heraldry.INK, 0.35)
    # White goes first, or blue on the yellow land would look as grey as the fog.
    return (
        f'<pattern id="{name}" width="{size}" height="{size}" patternUnits="userSpaceOnUse">'
        f'<path d="M0 0h{size}v{size}H0z" fill="#fff" fill-opacity=".55"/>'
        f'<path d="M0 0h{size}v{size}H0z" fill="{colour}" fill-opacity=".32"/><path d="{strokes}" '
        f'fill="none" stroke="{ink}" stroke-opacity="{opacity}" stroke-width="1.2"/></pattern>'
    )


def draw_swatch(livery: Livery) -> SafeString:
    """A sample of a side's land, by which a legend is read without colour."""
    emblem = heraldry.safe_emblem(livery.emblem)
    name = f"swatch-{emblem}-{heraldry.safe_colour(livery.colour).removeprefix('#')}"
    return mark_safe(
        f'<svg class="map-swatch" viewBox="0 0 24 24" aria-hidden="true">'
        f'{side_pattern(name, livery)}<rect width="24" height="24" fill="url(#{name})"/></svg>'
    )


def _path(board: Board, pieces: Collection[int], apart: bool) -> str:
    if apart:
        return f'data-pieces="{" ".join(map(str, pieces))}"'
    return f'd="{"".join(board.pieces[number] for number in pieces)}"'


def _allied(name: str) -> str:
    """Dashes of ink on white along a realm's frontier, which read without colour."""
    return (
        f'<g class="map-allied" clip-path="url(#{name}-clip)" fill="none" stroke-width="9" '
        f'stroke-linecap="butt"><use href="#{name}-edge" stroke="#fff"/>'
        f'<use href="#{name}-edge" stroke="{heraldry.INK}" stroke-dasharray="7 7"/></g>'
    )


def _realm(
    name: str, board: Board, keys: Collection[str], livery: Livery, stale: bool, apart: bool
) -> str:
    inside = set(keys)
    area = _path(board, [board.shapes[key] for key in keys], apart)
    outer = [number for key in keys for beyond, number in board.edges[key] if beyond not in inside]
    frontier = _path(board, outer, apart)
    strength = 0.45 if stale else 1
    return (
        f'<defs>{side_pattern(f"{name}-fill", livery)}<path id="{name}" {area}/>'
        f'<path id="{name}-edge" {frontier}/><clipPath id="{name}-clip">'
        f'<use href="#{name}" clip-rule="evenodd"/></clipPath></defs>'
        f'<use href="#{name}" fill="url(#{name}-fill)" fill-opacity="{strength}"/>'
        f'<g clip-path="url(#{name}-clip)" fill="none" '
        f'stroke="{heraldry.safe_colour(livery.colour)}">'
        f'<use href="#{name}-edge" stroke-width="18" stroke-opacity="{0.25 * strength:.2f}"/>'
        f'<use href="#{name}-edge" stroke-width="7" stroke-opacity="{0.85 * strength:.2f}"/></g>'
    )


# Land changes hands once a turn, and a page's board is kept anyway. A picture's is made afresh.
_kept_realm = lru_cache(64)(_realm)
