"""The fixed cast: a master, two players of red, one of blue, a spectator, and two outsiders."""

from dataclasses import dataclass, replace

import pytest
from django.test import Client

from accounts.models import User
from campaign.core.models import Campaign, Membership, Side
from campaign.turns.actions.advancing import advance


def make_user(name, **fields):
    return User.objects.create_user(
        name.lower(), email=f"{name.lower()}@example.org", password="password", name=name, **fields
    )


def make_seat(campaign, name, side=None, role=Membership.Role.PLAYER):
    side = campaign.sides.get(key=side) if side else None
    return Membership.objects.create(campaign=campaign, user=make_user(name), side=side, role=role)


@dataclass
class Cast:
    """Each is a seat, but for `stranger`, a user. `rival` is the master of another campaign."""

    campaign: Campaign
    master: Membership
    player: Membership
    teammate: Membership
    enemy: Membership
    spectator: Membership
    rival: Membership
    stranger: User


def seat_cast(campaign):
    """Seat the cast in a campaign that has the sides red and blue."""
    other = Campaign.objects.create(name="Rival campaign", ruleset=campaign.ruleset)
    Side.objects.create(campaign=other, key="grey", name="Rival side")
    return Cast(
        campaign=campaign,
        master=make_seat(campaign, "Master", role=Membership.Role.MASTER),
        player=make_seat(campaign, "Player", "red"),
        teammate=make_seat(campaign, "Teammate", "red"),
        enemy=make_seat(campaign, "Enemy", "blue"),
        spectator=make_seat(campaign, "Spectator", role=Membership.Role.SPECTATOR),
        rival=make_seat(other, "Rival", role=Membership.Role.MASTER),
        stranger=make_user("Stranger"),
    )


def seat_again(cast, campaign):
    """The same people, in the same roles, in another campaign that has the sides red and blue."""
    seats = {}
    for name in ("master", "player", "teammate", "enemy", "spectator"):
        seat = getattr(cast, name)
        side = seat.side and campaign.sides.get(key=seat.side.key)
        seats[name] = campaign.seats.create(user=seat.user, role=seat.role, side=side)
    return replace(cast, campaign=campaign, **seats)


@pytest.fixture
def client_of(db):
    """Gives a client that is signed in as a seat's holder, or as a user."""

    def sign_in(who):
        client = Client()
        client.force_login(who.user if isinstance(who, Membership) else who)
        return client

    return sign_in


def tick(campaign):
    """Do what the worker would do by now: inside a test's transaction nothing is ever queued."""
    advance(campaign.pk)
    campaign.refresh_from_db()
