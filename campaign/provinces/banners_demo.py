"""The demo of a war in points, made from its starting point as a master would make it."""

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from campaign.core.heraldry import COLOURS, Emblem
from campaign.core.models import Campaign, Membership
from campaign.map.actions import store_words
from campaign.provinces import demo
from campaign.rules.terrain import Terrain
from campaign.rules.words import WordsEntry
from campaign.setup import starting_points
from campaign.setup.actions import creating, starting

STARTING_POINT = "banners"
MAP_SEED = "4"
TURNS_PLAYED = 3


def create_demo(master: User, player: User, language: str) -> Campaign:
    with translation.override(language):
        campaign = _found(language)
    masters_seat = campaign.seats.create(user=master, role=Membership.Role.MASTER)
    seat = campaign.seats.create(user=player, side=campaign.sides.get(is_automated=False))
    starting.start(masters_seat)
    for _turn in range(TURNS_PLAYED):
        demo.give_orders(seat)
        demo.fight(seat)
    campaign.refresh_from_db()
    return campaign


def _found(language: str) -> Campaign:
    point = starting_points.by_key()[STARTING_POINT]
    campaign = Campaign.objects.create(
        name=_("The Quarrel of the Dukes"),
        description=_(
            "A demo of a campaign for any game. Your armies are only points: move them, press "
            "Ready, and then say who won each battle."
        ),
        ruleset=point.ruleset,
        **demo.SETTINGS,
    )
    # Fixed keys, since the dice of the turns already played are rolled by name.
    sides = {
        "anchor": pgettext("side", "The Harbour Duchy"),
        "flame": pgettext("side", "The Forge Duchy"),
        "tower": pgettext("side", "The Upland Duchy"),
        "moon": pgettext("side", "The Fen Duchy"),
    }
    for number, (key, name) in enumerate(sides.items()):
        campaign.sides.create(
            key=key, name=name, colour=COLOURS[number], emblem=Emblem(key), is_automated=number > 0
        )
    land = creating.generated_for(point, {"seed": MAP_SEED, "language": language})
    creating.furnish(campaign, point, land)
    store_words(campaign, _words())
    capitals = campaign.provinces.filter(capital=True)
    capitals.update(
        note=_("A town gate stands on the defender's edge. Whoever holds it wins a tie.")
    )
    return campaign


def _words() -> WordsEntry:
    return WordsEntry(
        game=_("Any miniatures game"),
        briefing=_(
            "Play **five rounds**, with three objectives along the middle of the table. "
            "Holding more of them is a Victory, and holding all three is a Rout."
        ),
        terrains={
            Terrain.FOREST: _("Set up at least four woods."),
            Terrain.HILLS: _("The defender places two hills in his own half."),
            Terrain.RIVER: _("A river with two fords crosses the table."),
        },
        club_rules=_("- Agree on the terrain before you deploy.\n- Report on the night you play."),
    )
