import re

import pytest
from django.urls import reverse

from accounts.models import SitePolicy
from campaign.core.models import Campaign
from campaign.notifications.actions.sending import send_due
from campaign.notifications.models import MutedAddress
from campaign.people.actions import applying, inviting
from tests.support.cast import make_user


@pytest.mark.parametrize("language", ["en", "ru"])
def test_from_a_mailed_invitation_to_a_seat(cast, smtp, client, settings, language):
    def links_in_the_next_mail():
        send_due()
        return re.findall(r'href="([^"]+)"', smtp.messages.pop().get_body(["html"]).get_content())

    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
    SitePolicy.objects.create(sign_up="invited")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    (invitation,) = inviting.invite(cast.master, "player", cast.enemy.side, ["olga@example.org"])
    join = invitation.get_absolute_url()
    assert links_in_the_next_mail()[0] == settings.SITE_URL + join

    client.get(join)
    form = {"username": "olga", "email": "olga@example.org", "password1": "ford-of-crows"}
    form |= {"name": "http://example.org/accounts/olga", "next": join}
    client.post(reverse("account_signup"), form)
    (confirmation,) = links_in_the_next_mail()
    assert client.post(confirmation).url == join
    client.post(join)
    assert cast.campaign.seats.get(user__username="olga").side == cast.enemy.side


def test_the_masters_see_which_invitations_did_not_go(cast, smtp, client_of):
    MutedAddress.objects.create(address="shy@example.org")
    smtp.refusals |= {"typo@example.org": "550 5.1.1 No such user", "full@example.org": "452 Full"}
    addresses = ["fine@example.org", "shy@example.org", "typo@example.org", "full@example.org"]
    master, url = client_of(cast.master), cast.campaign.url
    form = {"role": "player", "addresses": "\n".join(addresses)}
    assert "Not every invitation" in master.post(url("people:invite"), form, follow=True).text
    send_due()

    rows = master.get(url("people:list")).text.split("<li>")
    fine, shy, typo, full = (next(row for row in rows if f"{each} ·" in row) for each in addresses)
    assert "triangle-alert" not in fine.partition("</li>")[0]
    assert "asked for no invitations" in shy
    assert "server refused it" in typo
    assert "is delayed" in full
    desk = master.get(url("turns:desk")).context["items"]
    (item,) = [item for item in desk if item.title == "Invitations that were not mailed"]
    assert [each for each in addresses if f"{each} (lapses at" in item.detail] == addresses[1:]


def test_a_declined_applicant_is_told_even_if_the_campaign_closes(cast, smtp, client_of):
    olga = make_user("Olga")
    Campaign.objects.update(takes_applications=True)
    applying.decline(cast.master, applying.apply(olga, cast.campaign, None, ""))
    Campaign.objects.update(takes_applications=False)
    send_due()
    told = "Your application to “The Test War” was declined"
    (mail,) = [mail for mail in smtp.messages if olga.email in mail["To"]]
    assert told in mail["Subject"]
    assert told in client_of(olga).get("/").text


def test_a_declined_member_is_told_in_his_inbox(cast):
    applying.decline(cast.master, cast.campaign.applications.create(user=cast.player.user))
    assert "was declined" in str(cast.player.notifications.first())
