import json
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import models
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from campaign.battles.actions import attaching
from campaign.core import audit
from campaign.core.models import Campaign, CampaignRow
from campaign.diplomacy.models import Letter, Remark
from campaign.friendlies.actions import arranging
from campaign.history import archive
from campaign.history.actions import amending
from campaign.history.archive import format, shapes
from campaign.history.archive.cells import JSON_TYPES
from campaign.history.archive.tables import is_left_out, name_of, tables
from campaign.invasions.actions import files
from campaign.people.actions import inviting, members
from campaign.rules.errors import RuleError
from campaign.setup.actions import jobs
from campaign.setup.models import Job
from campaign.turns.actions import mastering
from tests.grid import field
from tests.history.play import (
    apply,
    exported,
    half,
    load,
    packed,
    roll_back,
    state_of,
    step,
    unpacked,
    win_dale,
)
from tests.invasions.play import make_duel, picture
from tests.support import war
from tests.support.cast import make_seat, seat_cast

HERE = Path(__file__).parent

# Models that belong to the site or to an account, and to no campaign.
NOT_OF_A_CAMPAIGN = {
    "battles.keptlist",
    "core.heartbeat",
    "notifications.calendarfeed",
    "notifications.courier",
    "notifications.mutedaddress",
    "notifications.mutedtopic",
    "notifications.ticket",
    "people.absence",
    "people.contact",
    "people.town",
    "setup.job",
}


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return lambda: {path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}


def webp():
    output = BytesIO()
    Image.new("RGB", (8, 8), "teal").save(output, "WEBP")
    return output.getvalue()


def province_war():
    """With a roll-back, an amendment, a letter, a picture, and a battle half reported."""
    cast = war.make_war(has_friendlies=True, friendly_coins=5)
    war.confirm(arranging.record(cast.player, cast.enemy, "drew"), cast.enemy)
    war.fight(cast)
    roll_back(cast, 1)
    battle = win_dale(cast)
    amending.draft_report(cast.master, battle.party("red"), half(r1a=1))
    amending.draft_verdict(cast.master, battle, battle.verdict)
    apply(cast, battle)
    war.move(cast, red={"r1": war.attack("e")})
    cast.campaign.atlas.picture.save("map.webp", ContentFile(webp()))
    thread = cast.campaign.threads.create(kind="diplomacy", subject="Мир?")
    thread.sides.set([cast.player.side, cast.enemy.side])
    body = f'<b>"<key:1>"</b> \\u0000 {battle.get_absolute_url()}'
    thread.letters.create(author=cast.player.user, sender=cast.player.side, body=body)
    return cast


def grid_war():
    cast = field.start(seat_cast(field.new_campaign()))
    field.fight(cast)
    return cast


def invasion():
    duel = make_duel()
    duel.fight("invader")
    duel.prepare()
    attaching.attach(duel.player(), duel.battle, picture())
    files.save_battlefield(duel.cast.master, None, picture(), name="Pictured")
    return duel.cast


def not_started():
    return war.make_war(start=False)


@pytest.mark.parametrize("make", [province_war, grid_war, invasion, not_started])
def test_a_round_trip_changes_nothing(db, make, client_of, time_machine):
    cast = make()
    data = exported(cast.master)
    time_machine.shift(3600)
    master = load(data, cast.master.user)
    again = exported(master)
    assert unpacked(again) == unpacked(data)
    assert again == data
    assert master.campaign.key != cast.campaign.key
    for route in ("turns:home", "turns:desk", "history:replay", "battles:list", "people:list"):
        assert client_of(master).get(master.campaign.url(route), follow=True).status_code == 200


def test_a_round_trip_through_another_master_changes_nothing(cast):
    data = exported(cast.master)
    master = load(data, cast.stranger)
    assert exported(master) == data
    master.side = master.campaign.sides.first()
    master.save()
    assert unpacked(exported(master))["core.membership"][-1]["former_name"] == str(cast.stranger)


@pytest.mark.parametrize("make", [province_war, grid_war])
def test_the_loaded_campaign_plays_on_to_the_same_result(db, make):
    cast = make()
    master = load(exported(cast.master), cast.stranger)
    assert master.campaign.status == "paused"
    mastering.resume(master, "Everyone is here")
    before = state_of(cast.campaign)
    for each in (cast.master, master):
        step(each, "dice")
    assert state_of(master.campaign) == state_of(cast.campaign) != before


def test_seats_come_back_empty_with_their_names_and_can_be_handed_out(db, client_of):
    cast = province_war()
    master = load(exported(cast.master), cast.stranger)
    copy = master.campaign
    assert list(copy.seats.active()) == [master]
    empty = copy.seats.filter(user=None)
    assert list(map(str, empty)) == ["Master", "Player", "Teammate", "Enemy", "Spectator"]
    letter = Letter.objects.get(thread__campaign=copy)
    assert (letter.author, letter.author_name) == (None, "Player")
    assert letter.body.startswith(f'<b>"<key:1>"</b> \\u0000 /c/{copy.key}/')

    seat = empty.get(former_name="Enemy")
    assert (
        copy.url("people:replace", seat.key) in client_of(master).get(copy.url("people:list")).text
    )
    members.replace(master, seat, make_seat(copy, "Newcomer"))
    seat.refresh_from_db()
    assert (str(seat), seat.side.key, seat.parties.exists()) == ("Newcomer", "blue", True)
    assert inviting.invite_replacement(master, empty.get(former_name="Player")).seat.side


def test_no_account_address_token_or_council_is_in_a_masters_file(cast, client_of):
    invitation = inviting.invite_replacement(cast.master, cast.teammate, "friend@example.org")
    audit.log(cast.master, "Wrote to %(who)s", who="other@example.org")
    Remark.objects.create(side=cast.player.side, author=cast.player.user, body="Between us")
    answer = client_of(cast.master).post(cast.campaign.url("history:export"))
    text = str(unpacked(answer.getvalue()))
    for secret in (invitation.token, "example.org", cast.player.user.password, "Between us"):
        assert secret not in text
    assert cast.campaign.turn.seed in text
    assert "every secret" in str(cast.campaign.log.first())


def test_the_commands_write_and_read_a_file(cast, tmp_path):
    Remark.objects.create(side=cast.player.side, author=cast.player.user, body="Between us")
    path, output = tmp_path / "war.voevoda", StringIO()
    call_command("export", "The Test War", path, stdout=StringIO(), stderr=output)
    assert "seeds and secrets" in output.getvalue()
    call_command("load", path, master="STRANGER@example.org", stdout=output, stderr=StringIO())
    copy = cast.stranger.seats.get().campaign
    assert copy.get_absolute_url() in output.getvalue()
    assert Remark.objects.filter(side__campaign=copy).count() == 1
    for arguments, fault in [
        (("export", cast.campaign.key, path), "already exists"),
        (("export", "The Test War"), "Several campaigns"),
        (("export", "nothing"), "There is no campaign"),
        (("load", path), "no owner yet"),
        (("load", path, "--master=nobody"), "There is no user"),
        (("load", tmp_path / "missing", "--master=master"), "Cannot load"),
        (("load", __file__, "--master=master"), "Not valid YAML"),
    ]:
        with pytest.raises(CommandError, match=fault):
            call_command(*arguments)


@pytest.mark.parametrize("document", [war.SCENARIO, field.SCENARIO, {"ruleset": "invasion"}])
def test_any_scenario_loads_with_its_master(cast, document):
    master = load(json.dumps(document | {"name": "Ours"}).encode(), cast.stranger)
    campaign = master.campaign
    assert (campaign.name, campaign.status, master.is_master) == ("Ours", "setup", True)
    assert campaign.sides.count() >= len(document.get("sides", ()))


def test_the_wizard_loads_an_export_and_explains_a_damaged_one(cast, client_of):
    client, data = client_of(cast.stranger), exported(cast.master)

    def upload(content):
        client.post(reverse("setup:from_file"), {"file": SimpleUploadedFile("a.voevoda", content)})
        jobs.run(Job.objects.get().key)
        return client.get(reverse("setup:from_file"), follow=True)

    assert "or it is damaged" in upload(data[:-40]).text
    page = upload(data)
    assert page.request["PATH_INFO"].startswith(
        cast.stranger.seats.get().campaign.url("turns:home")
    )


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (war.SCENARIO | {"armies": {"x": 1}}, "armies"),
        (war.SCENARIO | {"races": {"men": {"name": "m" * 201}}}, "races.men.name: Too long"),
        (field.SCENARIO | {"sides": {"red": {"name": "r" * 201}}}, "sides.red.name: Too long"),
        (war.SCENARIO | {"provinces": {n: {} for n in range(2001)}}, "up to 2000 provinces"),
        ({"type": "FeatureCollection", "features": []}, "This is a map"),
    ],
)
def test_a_wrong_scenario_leaves_nothing(cast, document, cause):
    with pytest.raises(RuleError, match=cause):
        load(json.dumps(document).encode(), cast.stranger)
    assert Campaign.objects.count() == 2


def put(table, column, value, row=0):
    return lambda content: content[table][row].update({column: value})


def add(member, body):
    return lambda content: content.update({member: body})


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def grow_a_regiment(content):
    content["core.step"][0]["after"]["armies"]["r1"]["regiments"]["r1a"]["count"] = 10**9


FAULTS = [
    (put("core.membership", "user", 1), "core.membership.user"),
    (put("map.army", "side", 999), "map.army, row 1, “side”"),
    (put("map.province", "borders", [999]), "“borders”"),
    (put("core.campaign", "key", "chosenname"), "“key”"),
    (put("core.campaign", "ruleset", "chess"), "chess"),
    (put("core.campaign", "time_zone", ""), "“time_zone”"),
    (put("core.campaign", "status", "won"), "“status”"),
    (put("core.campaign", "name", "x" * 121), "“name”"),
    (put("core.campaign", "name", "a\0b"), "damaged"),
    (put("core.campaign", "name", "\ud800"), "damaged"),
    (put("core.campaign", "rules", {"fog": 7}), "do not fit"),
    (put("core.side", "colour", '"><b>'), "“colour”"),
    (put("core.side", "key", "blue"), "do not fit"),
    (put("core.turn", "orders_due", "9999-12-31T23:00:00+00:00"), "“orders_due”"),
    (put("core.turn", "number", True), "“number”"),
    (put("core.turn", "id", 2), "“id”"),
    (put("core.logentry", "template", "%(number)99999999s"), "“template”"),
    (put("core.logentry", "template", "%(missing)s"), "“template”"),
    (put("core.view", "data", {"side": None, "turn": "<b>"}), "“data”"),
    (put("core.report", "events", [{"event": "unheard_of"}]), "“events”"),
    (put("map.province", "shape", [[['"/><b>', 1]]]), "“shape”"),
    (put("map.province", "x", float("inf")), "damaged"),
    (put("map.province", "shape", nested(41)), "nested more than 40"),
    (put("map.atlas", "picture", "../secret_key"), "“picture”"),
    (put("map.atlas", "picture", "maps/map.webp"), "“picture”"),
    (put("battles.battle", "kind", "duel", row=-1), "do not fit"),
    (grow_a_regiment, "core.step, row 1, “after”"),
    (add("files/1", b"<svg/>"), "“picture”"),
    (add("../outside", b"x"), "outside"),
    (add("accounts.user", [{"id": 1}]), "accounts.user"),
    (add("people.invitation", [{"id": 1}]), "people.invitation"),
    (add("voevoda.json", b'{"voevoda": "campaign", "format": 99}'), "format 99"),
    (lambda content: content["core.campaign"].append({"id": 2}), "damaged"),
    (lambda content: content.pop("core.view"), "do not fit"),
]


def test_a_wrong_file_is_refused_with_its_cause_and_leaves_nothing(db, uploads):
    cast = province_war()
    data = exported(cast.master)

    def everything():
        return [table.model.objects.count() for table in tables().values()], uploads()

    before = everything()
    for spoil, cause in FAULTS:
        content = unpacked(data)
        spoil(content)
        with pytest.raises(RuleError, match=cause):
            pytest.fail(f"{load(packed(content), cast.stranger)} loaded despite {cause}")
        assert everything() == before
    for damaged in (data[:4], data[:-40], data[:500] + bytes(200) + data[700:]):
        with pytest.raises(RuleError, match="damaged"):
            load(damaged, cast.stranger)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MOST_BYTES", "The file is larger"),
        ("MOST_UNPACKED_BYTES", "Unpacked"),
        ("MOST_ROW_BYTES", "A row of the file"),
        ("MOST_UPLOAD_BYTES", "An upload in the file"),
        ("MOST_UPLOADS", "uploads"),
        ("MOST_ROWS", "rows"),
    ],
)
def test_each_limit_is_kept(cast, monkeypatch, limit, cause):
    cast.campaign.atlas.picture.save("map.webp", ContentFile(webp()))
    data = exported(cast.master)
    monkeypatch.setattr(format, limit, 0)
    with pytest.raises(RuleError, match=cause):
        load(data, cast.stranger)


def test_a_file_that_says_running_is_still_loaded_paused(cast):
    content = unpacked(exported(cast.master))
    content["core.campaign"][0] |= {"status": "running", "paused_at": None}
    campaign = load(packed(content), cast.stranger).campaign
    assert (campaign.status, campaign.paused_at) == ("paused", timezone.now())


def test_an_older_format_goes_through_its_upgrades(cast, monkeypatch):
    def rename(old):
        return old | {"core.campaign": [row | {"name": "New"} for row in old["core.campaign"]]}

    data = exported(cast.master)
    monkeypatch.setitem(format.UPGRADES, format.FORMAT, rename)
    monkeypatch.setattr(format, "FORMAT", format.FORMAT + 1)
    assert archive.load(BytesIO(data), cast.stranger).campaign.name == "New"


def game_models():
    return [model for model in apps.get_models() if model.__module__.startswith("campaign.")]


def test_the_export_knows_every_model_and_field():
    """If this fails, follow "Changing a model" in docs/internals.md."""
    lines = []
    for model in sorted(game_models(), key=name_of):
        name = name_of(model)
        if not issubclass(model, CampaignRow):
            assert name in NOT_OF_A_CAMPAIGN
        elif not is_left_out(model):
            fields = sorted(
                f.name for f in (*model._meta.concrete_fields, *model._meta.many_to_many)
            )
            columns = {"id", *tables()[name].columns}
            lines += [f"{name}.{f}" + ("" if f in columns else " (left out)") for f in fields]
    assert lines == (HERE / "columns.txt").read_text().splitlines()


def test_every_column_has_a_check():
    for name, table in tables().items():
        for column, each in table.columns.items():
            if isinstance(each, models.JSONField):
                assert f"{name}.{column}" in shapes.shapes() | shapes.STEP_SHAPES
            else:
                assert isinstance(each, tuple(kind for kind, _ in JSON_TYPES)), (name, column)
