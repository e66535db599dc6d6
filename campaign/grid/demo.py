"""Squads on a grid, a few turns in, against sides that the site plays."""

from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.battles.actions import playing
from campaign.core.models import Campaign, Membership
from campaign.core.rulesets import ruleset_of
from campaign.grid import storage
from campaign.grid.actions import ordering
from campaign.orders.actions import set_ready
from campaign.rules.grid import bot_orders
from campaign.turns.actions import mastering
from campaign.turns.actions.advancing import advance

TURNS_PLAYED = 3
_GROUND = (
    "ff....r..mmm",
    "f.....r...hm",
    "...h..r.....",
    "..hh..rr..f.",
    ".......r.ff.",
    "f...#..r....",
    "ff....srs..h",
    "fff..ssrs.hh",
)
_TERRAIN = {"f": "forest", "h": "hills", "m": "mountains", "r": "river", "s": "marsh"}


def create_demo(master: User, player: User, language: str) -> Campaign:
    with translation.override(language):
        campaign = Campaign.objects.create(
            name=_("The Fords of the Sosna"),
            description=_("Take all three fortifications, or sweep the enemy from the board."),
            ruleset=storage.KEY,
            schedule=Campaign.Schedule.MANUAL,
            sends_mail=False,
        )
        ruleset_of(campaign).load(campaign, _scenario())
        side = campaign.sides.get(key="falcons")
        campaign.sides.exclude(pk=side.pk).update(is_automated=True)
        seat = campaign.seats.create(user=player, side=side)
        side.squads.update(player=seat)
        mastering.start(campaign.seats.create(user=master, role=Membership.Role.MASTER))
        for _turn in range(TURNS_PLAYED):
            _play_turn(campaign, seat, side.key)
    campaign.refresh_from_db()
    return campaign


def _play_turn(campaign: Campaign, seat: Membership, side: str) -> None:
    campaign.refresh_from_db()
    turn = campaign.turn
    assert turn is not None
    # The same past for everyone. The turn that the newcomer plays has a secret seed.
    turn.seed = f"demo/{turn.number}"
    turn.save(update_fields=["seed"])
    for unit, order in bot_orders(storage.read_state(campaign), side, turn.dice).items():
        ordering.give_order(seat, campaign.squads.get(key=unit), order, turn.key, "")
    set_ready(seat, turn.key, True)
    advance(campaign.pk)
    for battle in turn.battles.open():
        playing.offer_dice(seat, battle)
    advance(campaign.pk)


def _cells(marks: str) -> list[list[int]]:
    return [[x, y] for y, row in enumerate(_GROUND) for x, mark in enumerate(row) if mark in marks]


def _squad(name: str, side: str, at: list[int], rank: str | None, **more: Any) -> dict[str, Any]:
    usual = {"soldiers": [3, 3, 3], "virtual": 8}
    return {"name": name, "side": side, "at": at, "rank": rank, **usual, **more}


def _scenario() -> dict[str, Any]:
    knights = [{"name": _("Dobrynya")}, {"name": _("Ratibor")}, {"name": _("Milana")}]
    return {
        "ruleset": storage.KEY,
        "rules": {"forts_to_win": 3},
        "board": {
            "width": len(_GROUND[0]),
            "height": len(_GROUND),
            "blocked": _cells("#m"),
            "terrain": {kind: _cells(mark) for mark, kind in _TERRAIN.items()},
            "forts": {
                "hold": {"at": [0, 3], "owner": "falcons", "name": _("Falcon Hold")},
                "tower": {"at": [5, 1], "name": _("Old Tower")},
                "den": {"at": [11, 4], "owner": "wolves", "name": _("Wolf Den")},
            },
        },
        "sides": {
            "falcons": {"name": _("The Falcons"), "colour": "#2456b3", "emblem": "crown"},
            "wolves": {"name": _("The Wolves"), "colour": "#c0302b", "emblem": "paw"},
        },
        "squads": {
            "guard": _squad(_("Old Guard"), "falcons", [2, 1], "major", soldiers=knights),
            "lancers": _squad(_("Lancers"), "falcons", [3, 4], "captain", favour=True),
            "archers": _squad(_("Bowmen"), "falcons", [1, 6], "lieutenant"),
            "pikes": _squad(_("Pikemen"), "falcons", [1, 4], "sergeant", standard=False),
            "levy": _squad(_("The Levy"), "falcons", [1, 4], None, virtual=12),
            "pack": _squad(_("Grey Pack"), "wolves", [11, 2], "major"),
            "reavers": _squad(_("Reavers"), "wolves", [8, 4], "lieutenant", virtual=5),
            "axes": _squad(_("Axemen"), "wolves", [11, 6], "captain"),
            "watch": _squad(_("Den Watch"), "wolves", [11, 4], None),
        },
    }
