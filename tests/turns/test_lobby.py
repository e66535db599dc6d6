from accounts.models import SitePolicy
from tests.support.cast import make_user

ADVICE = "master for an invitation"


def test_an_empty_lobby_sends_to_a_master_only_one_who_can_do_nothing_else(client_of):
    client = client_of(make_user("Newcomer"))
    page = client.get("/").text
    assert "New campaign" in page
    assert ADVICE not in page

    SitePolicy.objects.update_or_create(defaults={"starters": "chosen"})
    assert ADVICE in client.get("/").text
