from django.test import Client

from tests.support import war
from tests.support.wizard import Wizard


def test_nul_in_an_address_never_reaches_a_view(cast, client_of):
    client = client_of(cast.master)
    assert client.get("/admin/core/campaign/a%00/change/").status_code == 404
    page = client.get(cast.campaign.url("setup:province") + "?key=a%00")
    assert page.status_code == 400
    assert "The request was not understood" in page.text


def test_a_posted_nul_is_refused_on_postgresql(postgres_db):
    cast, client = war.make_war(start=False), Client()
    client.force_login(cast.master.user)
    typed = client.post("/new/", {"name": "Our war\0", "start": "grid"})
    assert typed.status_code == 422
    assert "Our war" in typed.text
    wizard = Wizard(client, cast.campaign)
    assert wizard.submit("sides", {"remove": "a\0"}).status_code == 400
