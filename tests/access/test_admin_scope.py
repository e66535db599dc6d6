"""Blue's player is also the master of another war. Admin tells him nothing of this one."""

import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse

from accounts.models import User
from campaign.core.models import Campaign, CampaignRow, Membership
from campaign.core.rulesets import ruleset_of
from campaign.diplomacy.actions import writing
from campaign.provinces.orders import actions as orders
from campaign.turns.actions import mastering
from tests.access import crawl
from tests.access.routes import game_admins
from tests.support import war
from tests.support.cast import make_seat
from tests.support.forms import fields_of

MARK = "Marked"


def marked(table):
    return {key: entry | {"name": f"{MARK} {key}"} for key, entry in table.items()}


@pytest.fixture
def cast(db):
    tables = ("races", "units", "sides", "provinces", "armies")
    cast = war.make_war({table: marked(war.SCENARIO[table]) for table in tables})
    Campaign.objects.filter(pk=cast.campaign.pk).update(name=f"{MARK} war")
    User.objects.exclude(pk=cast.enemy.user_id).update(name=f"{MARK} person")
    writing.write_to_masters(cast.player, f"{MARK} subject", f"{MARK} letter")
    war.fight(cast)
    return cast


@pytest.fixture
def his_seat(cast):
    campaign = Campaign.objects.create(name="His own war", ruleset="provinces")
    ruleset_of(campaign).load(campaign, war.SCENARIO)
    seat = campaign.seats.create(user=cast.enemy.user, role=Membership.Role.MASTER)
    player = make_seat(campaign, "Guest", "red")
    mastering.start(seat)
    campaign.refresh_from_db()
    orders.give_order(player, campaign.turn.key, "r1", war.attack("d"))
    return seat


def admin_url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def rows_of(model, campaign):
    return model._default_manager.filter(**{model.campaign_path: campaign.pk})


def prying_addresses(cast, his_seat):
    for model_admin in game_admins():
        model = model_admin.model
        listing = admin_url(model, "changelist")
        yield from (
            listing,
            f"{listing}?q={MARK[:3]}",
            f"{listing}?_facets=1&_popup=1&_to_field=id",
        )
        for name in model_admin.list_filter:
            for pk in (cast.campaign.pk, cast.player.side_id):
                yield f"{listing}?{name}__id__exact={pk}"
        theirs = f"campaign={cast.campaign.pk}&side={cast.player.side_id}"
        yield f"{admin_url(model, 'add')}?{theirs}"
        for campaign in (cast.campaign, his_seat.campaign):
            for row in rows_of(model, campaign)[:1]:
                yield from (admin_url(model, p, row.pk) for p in ("change", "history", "delete"))
        for field in model._meta.get_fields():
            if field.is_relation and field.concrete:
                source = f"app_label={model._meta.app_label}&model_name={model._meta.model_name}"
                yield f"{reverse('admin:autocomplete')}?{source}&field_name={field.name}"


@pytest.mark.walk
def test_no_list_filter_search_history_or_autocomplete_names_another_campaigns_rows(
    cast, his_seat, client_of
):
    client = client_of(his_seat)
    got = {
        url: crawl.fetch(client, url)[1] for url in ["/admin/", *prying_addresses(cast, his_seat)]
    }
    assert [url for url, text in got.items() if MARK in text or cast.campaign.key in text] == []
    assert any("Ashford" in text for text in got.values())


def test_view_on_site_gives_away_no_address(cast, his_seat, client_of):
    client = client_of(his_seat)
    for row in (cast.campaign, war.battle_at(cast, "d")):
        kind = ContentType.objects.get_for_model(row)
        assert client.get(f"/admin/r/{kind.pk}/{row.pk}/").status_code == 404
    own = client.get(admin_url(Campaign, "change", his_seat.campaign_id))
    assert f'href="{his_seat.campaign.get_absolute_url()}"' in own.text


def resubmit(client, url, **changes):
    return client.post(url, fields_of(client.get(url)) | {"edit_reason": "Why not"} | changes)


def test_a_master_cannot_point_a_seat_at_another_campaign_or_person(cast, his_seat, client_of):
    guest = his_seat.campaign.seats.get(user__username="guest")
    url, client = admin_url(Membership, "change", guest.pk), client_of(his_seat)
    theirs = {"campaign": cast.campaign.pk, "user": cast.master.user_id}

    assert resubmit(client, url, side=cast.player.side_id, **theirs).status_code == 200
    assert resubmit(client, url, role="master", side="", **theirs).status_code == 302
    after = Membership.objects.get(pk=guest.pk)
    assert (after.role, after.campaign, after.user) == ("master", guest.campaign, guest.user)


def test_a_master_cannot_promote_his_seat_in_another_campaign(cast, his_seat, client_of):
    client = client_of(his_seat)
    form = fields_of(client.get(admin_url(Membership, "change", his_seat.pk)))
    client.post(admin_url(Membership, "change", cast.enemy.pk), form | {"edit_reason": "Why not"})
    client.post(admin_url(Membership, "add"), form | {"campaign": cast.campaign.pk})
    assert list(cast.campaign.seats.masters()) == [cast.master]


def test_a_master_cannot_choose_the_dice(his_seat, client_of):
    url = admin_url(Campaign, "change", his_seat.campaign_id)
    assert resubmit(client_of(his_seat), url, name="Mine", supplied_seed="1").status_code == 302
    assert Campaign.objects.get(name="Mine").supplied_seed == ""


def test_a_master_cannot_become_the_owner_or_take_an_account(cast, his_seat, client_of):
    client, accounts = client_of(his_seat), User.objects.order_by("pk")
    watched = ("username", "email", "password", "is_superuser", "is_staff", "may_start_campaigns")
    before = list(accounts.values_list(*watched))
    rights = dict.fromkeys(("is_active", "is_superuser", "is_staff", "may_start_campaigns"), "on")
    password = dict.fromkeys(("password1", "password2"), "a long new password")
    for user in (his_seat.user, User.objects.get(username="guest")):
        form = {"username": user.username, "email": "his@example.org", **rights, **password}
        change = admin_url(User, "change", user.pk)
        for url in (change, change.replace("change", "password"), admin_url(User, "add")):
            assert client.post(url, form, follow=True).status_code == 403
    assert resubmit(client, reverse("accounts:profile"), **rights).status_code == 302
    assert list(accounts.values_list(*watched)) == before


def test_admin_holds_only_campaigns_rows_and_the_owners_pages(cast, his_seat, client_of):
    client = client_of(his_seat)
    for model in admin.site._registry:
        if not issubclass(model, CampaignRow):
            assert client.get(admin_url(model, "changelist")).status_code == 403, model
