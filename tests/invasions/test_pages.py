import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import SitePolicy
from campaign.battles import attachments
from campaign.battles.actions import attaching
from campaign.battles.models import Attachment
from campaign.core import rates, uploads
from campaign.core.refusals import Refusal
from campaign.invasions.actions import files, ruling
from campaign.invasions.demo import create_demo
from campaign.invasions.league import standings
from campaign.invasions.models import Invasion
from campaign.invasions.position import InvasionStep
from campaign.turns.actions import mastering
from tests.invasions.play import make_duel, picture
from tests.support.cast import make_seat, make_user, tick

QUICK = {"invader": "Orcs", "defender": "Elves", "place": "Greenwood", "terrain": "forest"}


def attach(client, duel, file):
    return client.post(duel.campaign.url("battles:attach", duel.battle.key), {"file": file})


def test_one_form_starts_an_invasion_and_ends_on_its_tracker(client_of):
    client = client_of(make_user("Founder", may_start_campaigns=True))
    data = QUICK | {"plays": "invader"}
    response = client.post(reverse("invasions:quick_start"), data, follow=True)
    invasion = Invasion.objects.get()
    assert response.redirect_chain == [(invasion.get_absolute_url(), 302)]
    assert "Your move" in response.text
    assert invasion.campaign.invitations.get(side__name="Elves").token in response.text
    assert invasion.campaign.is_running
    assert invasion.campaign.seats.masters().get().side.name == "Orcs"


def test_the_quick_form_keeps_to_the_sites_policy_and_names_a_fault(client_of):
    SitePolicy.objects.update_or_create(pk=1, defaults={"starters": SitePolicy.Starters.CHOSEN})
    url = reverse("invasions:quick_start")
    assert client_of(make_user("Anyone")).post(url, QUICK).status_code == 403
    chosen = client_of(make_user("Chosen", may_start_campaigns=True))
    response = chosen.post(url, QUICK | {"defender": "ORCS"})
    assert "different names" in response.text
    assert "Greenwood" in response.text
    assert not Invasion.objects.exists()


def test_the_public_page_exists_only_while_a_master_allows_it(duel, client, client_of):
    used = files.save_battlefield(duel.cast.master, None, picture(), name="Used")
    unused = files.save_battlefield(duel.cast.master, None, picture(), name="Unused")
    duel.pick("Used")
    duel.fight("time")
    invasion, master = duel.invasion, client_of(duel.cast.master)

    def status(field):
        url = reverse("invasions:public_picture", args=[invasion.key, field.key])
        return client.get(url).status_code

    assert (client.get(invasion.public_url).status_code, status(used)) == (404, 404)
    master.post(invasion.url("invasions:publish"))
    page = client.get(invasion.public_url).text
    assert "a tactical victory for Blues" in page
    assert not any(secret in page for secret in (duel.campaign.key, invasion.seed, "@example"))
    assert (status(used), status(unused)) == (200, 404)
    master.post(invasion.url("invasions:publish"), {"withdraw": ""})
    assert client.get(invasion.public_url).status_code == 404


def test_the_seed_is_shown_only_after_the_campaigns_end(duel, client_of):
    client, invasion = client_of(duel.cast.spectator), duel.invasion
    ruling.end(duel.cast.master, invasion, "abandoned", "Stalled")
    page = client.get(invasion.get_absolute_url()).text
    assert (invasion.seed_hash in page, invasion.seed in page) == (True, False)
    mastering.end(duel.cast.master, [], "Over")
    assert invasion.seed in client.get(invasion.get_absolute_url()).text


def test_users_names_stay_text_in_the_picture(duel, client_of):
    duel.campaign.battlefields.filter(name="Crossroads").update(name='<b x="">')
    duel.pick('<b x="">')
    page = client_of(duel.cast.player).get(duel.invasion.get_absolute_url()).text
    assert '<b x="">' not in page
    assert "&lt;b x=&quot;&quot;&gt;</text>" in page


def test_a_misfit_is_warned_of_and_not_refused(db, client_of):
    duel = make_duel(terrain="mountains")
    client, url = client_of(duel.cast.player), duel.invasion.url("invasions:pick_map")
    cards = client.get(url).context["cards"]
    assert (cards[0]["ground"].name, cards[0]["misfits"]) == ("Eagle pass", [])
    assert cards[-1]["misfits"] == [
        "This stage has no fortress. The limit stays 120 minutes.",
        "The first map should show the province's land: mountains.",
    ]
    client.post(url, {"seen": duel.invasion.step_key, "battlefield": cards[-1]["ground"].key})
    assert (duel.invasion.step, duel.invasion.position.ground.fortress) == (
        InvasionStep.BATTLE,
        True,
    )
    assert "120 min" in client_of(duel.player()).get(duel.battle.get_absolute_url()).text


def test_the_briefing_and_the_report_follow_the_stage_and_the_map(duel, client_of):
    duel.fight("invader")
    duel.pick("Bridge castle")
    client = client_of(duel.player())
    page = client.get(duel.battle.get_absolute_url()).text
    for words in ("90 min", "must attack", "may hold", "take the crossings", "your own bridges"):
        assert words in page
    url = duel.campaign.url("battles:report", duel.battle.key)
    response = client.post(url, {"outcome": "invader", "minutes": 70})
    assert response.context["form"].errors.keys() == {"crossings_taken"}
    assert not duel.battle.has_reports


@pytest.mark.parametrize(
    ("route", "data", "check"),
    [
        ("settle_garrisons", {"garrisons": [1, 2, 3]}, lambda i: i.position.garrisons_agreed),
        ("extend", {"until": "2099-01-01T10:00"}, lambda i: i.due_at.year == 2099),
        ("end", {"status": "expelled"}, lambda i: i.ladder.status == "expelled"),
        ("terms", {"max_repeats": 2}, lambda i: i.ladder.rules.max_repeats == 2),
        ("undo", {}, lambda i: i.ladder.stage == 1),
    ],
)
def test_a_masters_act_is_done_and_logged(duel, client_of, route, data, check):
    duel.fight("invader")
    client, url = client_of(duel.cast.master), duel.invasion.url(f"invasions:{route}")
    shown = {field.name: field.value() or "" for field in client.get(url).context["form"]}
    assert not check(duel.invasion)
    client.post(url, shown | data | {"reason": "Because"})
    assert check(duel.invasion)
    assert duel.campaign.log.first().reason == "Because"


def test_attachments_go_to_both_sides_and_the_masters_and_never_as_html(duel, client_of):
    duel.pick()
    sender = client_of(duel.player())
    attach(sender, duel, picture())
    attach(sender, duel, SimpleUploadedFile("game.rec", b"<html>", content_type="text/html"))
    shot, replay = (
        duel.campaign.url("battles:attachment", file.key) for file in Attachment.objects.all()
    )
    assert client_of(duel.cast.master).get(shot)["Content-Type"] == "image/webp"
    response = client_of(duel.cast.enemy).get(replay)
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"] == 'attachment; filename="game.rec"'
    duel.campaign.sides.create(key="green", name="Greens")
    for outsider in (duel.cast.spectator, make_seat(duel.campaign, "Green", "green")):
        assert client_of(outsider).get(replay).status_code == 404


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("page.html", 10, "cannot be attached"),
        ("drawing.svg", 10, "cannot be attached"),
        ("shot.png", 10, "not a PNG"),
        ("game.zip", 10 * uploads.MEGABYTE + 1, "larger than 10 MB"),
    ],
)
def test_a_bad_attachment_is_refused_with_its_cause(duel, client_of, name, size, cause):
    duel.pick()
    response = attach(client_of(duel.player()), duel, SimpleUploadedFile(name, b"x" * size))
    assert cause in response.text
    assert not Attachment.objects.exists()


def test_attachments_are_limited_in_number_and_in_rate(duel, client_of, monkeypatch):
    monkeypatch.setattr(attachments, "FILES_A_PARTY", 1)
    monkeypatch.setattr(rates, "UPLOADS_AN_HOUR", 2)
    duel.pick()
    client = client_of(duel.player())
    assert attach(client, duel, picture()).status_code == 302
    assert "files to a battle" in attach(client, duel, picture()).text
    assert "Try again later" in attach(client, duel, picture()).text


def test_a_removed_file_leaves_the_disk(duel, django_capture_on_commit_callbacks):
    duel.pick()
    attachment = attaching.attach(duel.player(), duel.battle, picture())
    with pytest.raises(Refusal):
        attaching.detach(duel.cast.enemy, attachment)
    with django_capture_on_commit_callbacks(execute=True):
        attaching.detach(duel.player(), attachment)
    assert not attachment.file.storage.exists(attachment.file.name)


def test_a_master_keeps_the_list_and_a_stage_outlives_its_maps_row(duel, client_of):
    client, campaign = client_of(duel.cast.master), duel.campaign
    data = {"name": "Rio Arar", "terrain": "river", "crossings": "on", "upload": picture()}
    client.post(campaign.url("invasions:add_battlefield"), data)
    field = campaign.battlefields.get(name="Rio Arar", crossings=True)
    assert client.get(campaign.url("invasions:picture", field.key))["Content-Type"] == "image/webp"
    duel.pick("Rio Arar")
    client.post(campaign.url("invasions:delete_battlefield", field.key))
    duel.fight("time")
    duel.prepare()
    assert not campaign.battlefields.filter(name="Rio Arar").exists()
    assert "Rio Arar" in client.get(duel.battle.ruling_url).text


def test_admin_edits_battlefields_and_only_shows_invasions(duel, client_of):
    client, field = client_of(duel.cast.master), duel.campaign.battlefields.first()
    url = reverse("admin:invasions_battlefield_change", args=[field.pk])
    seen = client.get(url).context["adminform"].form.initial["seen"]
    client.post(url, {"name": "Plain", "terrain": "plains", "edit_reason": "Shorter", "seen": seen})
    assert duel.campaign.battlefields.first().name == "Plain"
    url = reverse("admin:invasions_invasion_change", args=[duel.pk])
    page = client.get(url).text
    assert (duel.invasion.get_absolute_url() in page, duel.invasion.seed in page) == (True, False)
    assert client.post(url, {"place": "Elsewhere"}).status_code == 403


def test_a_newcomer_plays_the_demo_on_alone(db, client_of):
    player = make_user("Newcomer")
    campaign = create_demo(make_user("Host"), player, "ru")
    invasion, client = campaign.invasions.get(), client_of(player)
    assert (campaign.name, invasion.ladder.siege_days) == ("Падение Хаймарка", 2)
    assert [(rank.score, rank.battles_won) for rank in standings(campaign)] == [(9, 9), (5, 5)]
    client.post(invasion.url("invasions:counterattack"), {"seen": invasion.step_key, "declare": ""})
    url = campaign.url("battles:report", campaign.battles.open().get().key)
    client.post(url, {"outcome": "defender", "minutes": 80})
    tick(campaign)
    invasion.refresh_from_db()
    assert (invasion.ladder.stage, invasion.step) == (9, InvasionStep.BATTLE)
