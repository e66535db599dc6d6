"""The demo's province war: four sides, a few turns in, with the newcomer to move."""

from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.battles.actions import playing
from campaign.core.heraldry import COLOURS, Emblem
from campaign.core.knowledge import view_of
from campaign.core.locking import acting, wake
from campaign.core.models import Campaign, Membership
from campaign.core.models.campaign import DAY
from campaign.core.rulesets import ruleset_of
from campaign.map.world import world_of
from campaign.provinces.demo_letters import write_letters
from campaign.provinces.orders.actions import write_whole_sheet
from campaign.provinces.wizard import ready_lists
from campaign.readers.maps.generator import generate_map
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.setup.demo.install import main_key
from campaign.turns.actions import mastering
from campaign.turns.actions.advancing import advance

MAP_SEED = 4
MAP_SIZE = 40
EMBLEMS = {"humans": Emblem.CROWN, "orcs": Emblem.AXE, "elves": Emblem.LEAF, "cursed": Emblem.SKULL}
NEWCOMERS_SIDE = "humans"
# The dice of the turns already played. The open turn has a secret seed, as in any campaign.
HISTORY_SEED = "demo"
TURNS_PLAYED = 4
# The player's Ready moves the war on. Left alone, it takes a turn in a fortnight at most.
PHASE_MINUTES = 14 * DAY
SETTINGS: dict[str, Any] = {
    "schedule": Campaign.Schedule.INTERVAL,
    "orders_minutes": PHASE_MINUTES,
    "battles_minutes": PHASE_MINUTES,
    "resolve_when_ready": True,
    "accept_proposals": True,
    "relay_at_once": True,
    "overdue": Campaign.Overdue.DICE,
    "neutrals": Campaign.Neutrals.SITE,
    "sends_mail": False,
}


def create_demo(master: User, player: User, language: str) -> Campaign:
    with translation.override(language):
        campaign = _found(language)
    masters_seat = campaign.seats.create(user=master, role=Membership.Role.MASTER)
    seat = campaign.seats.create(user=player, side=campaign.sides.get(key=NEWCOMERS_SIDE))
    mastering.start(masters_seat)
    for _turn in range(TURNS_PLAYED):
        give_orders(seat)
        fight(seat)
    with translation.override(language):
        write_letters(seat)
    campaign.refresh_from_db()
    return campaign


def _found(language: str) -> Campaign:
    campaign = Campaign.objects.create(
        key=main_key(language),
        name=_("The War of Four Banners"),
        description=_(
            "A demo. You lead the humans, and the site plays everyone else. Give your orders and "
            "press Ready; then report each battle, or let the dice fight it."
        ),
        ruleset="provinces",
        **SETTINGS,
    )
    ruleset_of(campaign).load(campaign, scenario(language))
    campaign.sides.exclude(key=NEWCOMERS_SIDE).update(is_automated=True)
    return campaign


def scenario(language: str) -> dict[str, Any]:
    sides = {
        key: {
            "name": str(ready_lists.RACES[key].name),
            "race": key,
            "colour": colour,
            "emblem": emblem,
        }
        for (key, emblem), colour in zip(EMBLEMS.items(), COLOURS, strict=False)
    }
    return ready_lists.starter_scenario(
        generate_map(MAP_SEED, MAP_SIZE, list(sides), language), sides
    )


def give_orders(seat: Membership) -> None:
    with acting(seat) as campaign:
        turn = campaign.turns.standing().latest("number")
        turn.seed = f"{HISTORY_SEED}/{turn.number}"
        turn.save(update_fields=["seed"])
        view = codec.load(rules.View, view_of(turn, seat.audience))
        orders = rules.bot_orders(world_of(campaign), view, turn.dice)
        write_whole_sheet(turn, campaign.sides.get(key=seat.audience), orders)
        wake(campaign)
    advance(seat.campaign_id)


def fight(seat: Membership) -> None:
    """The site has settled its own battles. The newcomer's go to the dice as well."""
    battles = seat.campaign.battles
    for battle in battles.open().filter(parties__side=seat.side, parties__must_choose=True):
        playing.choose(seat, battle, None)
    for battle in battles.open():
        playing.offer_dice(seat, battle)
    advance(seat.campaign_id)
