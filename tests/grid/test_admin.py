from django.urls import reverse

from campaign.grid.position import position_of
from campaign.grid.records import log_of
from tests.grid.field import fight, row, squad


def edit(client, target, **changes):
    url = reverse(f"admin:grid_{target._meta.model_name}_change", args=[target.pk])
    context = client.get(url).context
    forms = [context["adminform"].form]
    for inline in context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    data = {f.html_name: f.value() for form in forms for f in form if f.value() is not None}
    return client.post(
        url, data | {"edit_reason": "A slip"} | changes, follow=True
    ).content.decode()


def test_an_edit_reaches_the_players_board_and_the_squads_log(field, client_of):
    edit(client_of(field.master), row(field, "pikes"), morale=3, rank="captain", y=3)
    seen = position_of(field.campaign.turn, "blue").state.squads["pikes"]
    assert (seen.morale, seen.rank, seen.at) == (3, "captain", (1, 3))
    assert [line.text for line in log_of(row(field, "pikes"), "blue")[0].lines] == [
        "Pikes: morale 0 → +3 (A master's decision +3)",
        "Pikes: Sergeant → Captain (A master's decision)",
    ]


def test_an_edit_that_cannot_be_played_is_refused(field, client_of):
    client = client_of(field.master)
    assert "is in the same cell" in edit(client, row(field, "pikes"), x=2)
    assert "hits must be from 1 to 3" in edit(client, row(field, "pikes"), **{"soldiers-0-hits": 9})
    assert "off the board" in edit(client, field.campaign.grid_forts.get(), x=50)
    assert "off the board" in edit(client, field.campaign.grid_board, width=2)
    fight(field)
    assert "is in a battle" in edit(client, row(field, "hunters"), virtual=0)
    assert (squad(field, "hunters").virtual, squad(field, "pikes").soldiers[0].hits) == (4, 3)
