import pytest
from django.db import DataError


def test_nul_in_an_address_never_reaches_a_view(cast, client_of):
    client = client_of(cast.master)
    assert client.get("/admin/core/campaign/a%00/change/").status_code == 404
    page = client.get(cast.campaign.url("setup:province") + "?key=a%00")
    assert page.status_code == 400
    assert "The request was not understood" in page.text


def test_nul_that_the_database_refuses_is_a_bad_request(cast, client_of, monkeypatch):
    def refuse(user, **fields):
        raise DataError

    monkeypatch.setattr("campaign.setup.actions.creating.create", refuse)
    client, form = client_of(cast.master), {"name": "A war", "ruleset": "grid"}
    assert client.post("/new/", form | {"other": "a\0"}).status_code == 400
    assert client.post("/new/", form | {"name": "a\0"}).status_code == 422
    with pytest.raises(DataError):
        client.post("/new/", form)
