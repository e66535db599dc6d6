"""Every route, admin included, asked with GET and POST by every kind of person."""

from copy import deepcopy

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.audience import Audience
from campaign.core.admin import CampaignAdmin
from campaign.core.models import Membership
from tests.access.routes import address, all_routes, arguments_from, game_admins, is_write
from tests.support.cast import make_seat, make_user

ROUTES = list(all_routes())
MEMBERS = {"master", "player", "teammate", "enemy", "spectator"}
SIGNED_IN = MEMBERS | {"stranger", "rival", "removed", "owner"}
ADMITTED = {
    Audience.ANYONE: SIGNED_IN | {"anonymous"},
    Audience.TOKEN: SIGNED_IN | {"anonymous"},
    Audience.SIGNED_IN: SIGNED_IN,
    Audience.OWNER: {"owner"},
    Audience.MEMBER: MEMBERS,
    Audience.PLAYER: {"player", "teammate", "enemy"},
    Audience.SIDE: {"player", "teammate", "master"},
    Audience.MASTER: {"master"},
}


def test_every_route_declares_its_audience():
    assert [route.name for route in ROUTES if route.audience is None] == []


def test_every_game_model_goes_through_the_base_admin():
    assert [each for each in game_admins() if not isinstance(each, CampaignAdmin)] == []


@pytest.mark.walk
@pytest.mark.parametrize("group", sorted({route.group for route in ROUTES}))
def test_each_route_admits_its_audience_and_nobody_else(group, cast):
    arguments = arguments_from(group.removeprefix("admin-"), cast)
    clients = sign_everyone_in(cast)
    faults = [
        fault
        for route in ROUTES
        if route.group == group
        for fault in walk(route, address(route, cast, arguments), clients)
    ]
    assert not faults, "\n".join(faults)


def sign_everyone_in(cast):
    removed = make_seat(cast.campaign, "Removed", "red")
    Membership.objects.filter(pk=removed.pk).update(left_at=timezone.now())
    users = {name: getattr(cast, name).user for name in (*MEMBERS, "rival")}
    users |= {"stranger": cast.stranger, "removed": removed.user}
    users["owner"] = make_user("Owner", is_superuser=True)
    clients = {name: Client() for name in (*users, "anonymous")}
    for name, user in users.items():
        clients[name].force_login(user)
    return clients


def walk(route, url, clients):
    admitted = set(ADMITTED[route.audience])
    is_admin = route.name.startswith("admin:")
    if is_admin and route.audience == Audience.MASTER and "object_id" not in route.parameters:
        admitted |= {"rival", "owner"}  # to lists that hold none of this campaign's rows
    reached = False
    for who, client in clients.items():
        for method in ("get", "post"):
            response, writes = ask(client, method, url)
            where = f"{method.upper()} {route.name} as {who}"
            if who in admitted:
                reached |= response.status_code not in (404, 405)
            elif not is_turned_away(response, is_admin):
                yield f"{where}: answered {response.status_code}"
            elif writes:
                yield f"{where}: wrote {writes[0]}"
            if who == "rival" and is_admin and b"The Test War" in response.getvalue():
                yield f"{where}: names another master's campaign"
    if not reached:
        yield f"{route.name}: nobody reaches {url}, so it was not tested"


def ask(client, method, url, data=None):
    """Nothing that one request does reaches the next."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(url, data)
        transaction.set_rollback(True)
    client.cookies = cookies
    return response, [query["sql"] for query in queries if is_write(query["sql"])]


def is_turned_away(response, is_admin):
    if response.status_code == 302:
        # Admin sends one to its index from a row that does not exist for him.
        return "/login/" in response.url or (is_admin and response.url == "/admin/")
    return response.status_code in (403, 404, 405)
