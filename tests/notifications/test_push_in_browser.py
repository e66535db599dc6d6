"""The browser's own push service is never asked: the page is handed the stand-in's subscription."""

import json

from playwright.sync_api import expect

from campaign.notifications.transports.push import public_key
from tests.support.programs import wait_until

SUBSCRIBED = """
PushManager.prototype.getSubscription = async () => null;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  sessionStorage.siteKey = applicationServerKey;
  const { endpoint, ...keys } = %s;
  return { toJSON: () => ({ endpoint, keys }) };
};
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map((shown) => [shown.title, shown.data])"""


def test_a_phone_installs_the_site_subscribes_and_shows_a_push(cast, new_page, push, axe, settings):
    page = new_page(cast.player.user, phone=True, permissions=["notifications"])
    page.add_init_script(SUBSCRIBED % json.dumps(push.subscription))
    page.goto("/channels/")
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert manifest["errors"] == [] and json.loads(manifest["data"])["display"] == "standalone"
    for icon in json.loads(manifest["data"])["icons"]:
        assert page.request.get(icon["src"]).body().startswith(b"\x89PNG")
    workers = []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")

    page.get_by_role("button", name="Notify me on this device").click()
    expect(page.locator(".badge", has_text="This device")).to_be_visible()
    axe(page)
    assert page.evaluate("sessionStorage.siteKey") == public_key()
    (greeting,) = push.taken
    tools.send(
        "ServiceWorker.deliverPushMessage",
        {
            "origin": settings.SITE_URL,
            "registrationId": workers[-1]["registrationId"],
            "data": json.dumps(greeting),
        },
    )
    shown = wait_until(lambda: page.evaluate(SHOWN), 20)
    assert shown == [["Your notifications will come here", f"{settings.SITE_URL}/inbox/"]]
