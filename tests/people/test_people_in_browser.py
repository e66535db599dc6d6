from playwright.sync_api import expect

from accounts.models import SitePolicy


def test_from_an_invitation_link_to_a_seat(new_page, cast, axe, settings, live_server):
    settings.SITE_URL = live_server.url
    SitePolicy.objects.create(sign_up="invited")
    desk = new_page(cast.master.user)
    desk.goto(cast.campaign.url("people:list"))
    desk.get_by_label("Side").select_option(label="Greens")
    desk.get_by_role("button", name="Invite").click()
    link = desk.get_by_label("Invitation link").input_value()
    axe(desk)

    phone = new_page(phone=True)
    phone.goto(link)
    axe(phone)
    phone.get_by_role("main").get_by_role("link", name="Create an account").click()
    phone.get_by_label("Your name").fill("<b>Ольга</b>")
    phone.get_by_label("Username").fill("olga")
    phone.get_by_label("Password").fill("ford-of-crows")
    phone.get_by_role("button", name="Create an account").click()
    phone.get_by_role("button", name="Join as <b>Ольга</b>").click()
    expect(phone).to_have_url(live_server.url + cast.campaign.get_absolute_url())

    assert cast.campaign.seats.get(user__username="olga").side.key == "green"
    phone.goto(cast.campaign.url("people:list"))
    expect(phone.locator(".card", has_text="Greens")).to_contain_text("<b>Ольга</b>")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
