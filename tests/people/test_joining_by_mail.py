import re

import pytest
from django.urls import reverse

from accounts.models import SitePolicy
from campaign.notifications.actions.sending import send_due
from campaign.people.actions import inviting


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
