"""A turn worth reporting, and short ways to read the gazette."""

from django.test import Client

from campaign.battles.actions import attaching
from campaign.battles.models import Attachment
from campaign.gazette.actions import editing
from campaign.gazette.readers import Reader
from campaign.gazette.standings import standings_of
from tests.invasions.play import picture
from tests.support import war
from tests.support.cast import tick

STORY = "Player held the <ford> till dusk."


def take_dale(cast):
    """Red routs blue at Dale, and turn 1 closes. Gives red's photograph."""
    battle = war.fight(cast)
    war.report(cast.player, battle, STORY, r1a=2)
    war.report(cast.enemy, battle, b1a=38)
    attaching.attach(cast.player, battle, picture(), is_shared=True)
    war.confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)
    assert cast.campaign.turn.number == 2
    return Attachment.objects.get(party__battle=battle)


def after_dale():
    cast = war.make_war(publicity="results", has_public_page=True)
    take_dale(cast)
    return cast


def publish(cast, publicity, delay=1, is_open=True):
    editing.set_publicity(cast.master, publicity, delay, is_open, "")
    cast.campaign.refresh_from_db()


def outside(cast, route, *args):
    return Client().get(cast.campaign.url(f"gazette:public_{route}", *args))


def all_outside(cast):
    """Every public page and drawing of turn 1, as one text."""
    routes = [("front",), ("feed",), ("latest_map",), ("issue", 1), ("map", 1)]
    return "\n".join(outside(cast, *route).text for route in routes)


def table(cast, seat=None):
    """Each side's and player's wins, draws, losses and score, as this seat knows them."""
    cast.campaign.refresh_from_db()
    if seat:
        seat.campaign = cast.campaign
    standings = standings_of(Reader(cast.campaign, seat))
    return {
        row.name: (row.record.wins, row.record.draws, row.record.losses, row.score)
        for row in [*standings.sides, *standings.players.values()]
    }
