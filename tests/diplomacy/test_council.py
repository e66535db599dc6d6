import pytest
from django.template import Context, Template

from campaign.core.refusals import Refusal
from campaign.diplomacy import limits
from campaign.diplomacy.actions.council import speak
from campaign.diplomacy.models import Remark
from tests.support.war import make_war

HTMX = {"HX-Request": "true"}


def panel(rf, seat):
    context = Context({"seat": seat, "request": rf.get("/")})
    return Template("{% load diplomacy %}{% council seat %}").render(context)


def test_only_the_side_reads_its_council(cast, client_of, rf):
    address = cast.campaign.url("diplomacy:council")
    answer = client_of(cast.player).post(address, {"body": "<b>Feint</b>"}, headers=HTMX)
    assert "&lt;b&gt;Feint" in answer.text and "<html" not in answer.text
    assert "&lt;b&gt;Feint" in panel(rf, cast.teammate)
    assert "Feint" not in panel(rf, cast.enemy)
    assert panel(rf, cast.master) == panel(rf, cast.spectator) == ""
    minutes = cast.campaign.url("diplomacy:minutes")
    assert "Feint" in client_of(cast.teammate).get(minutes).text
    assert "Feint" not in client_of(cast.enemy).get(minutes).text


def test_the_poll_is_empty_until_ones_own_side_speaks(cast, client_of):
    poll = cast.campaign.url("diplomacy:council_news") + "?remark="
    speak(cast.enemy, "Hold")
    assert client_of(cast.player).get(poll).status_code == 204
    remark = speak(cast.teammate, "March")
    assert "March" in client_of(cast.player).get(poll).text
    assert client_of(cast.player).get(poll + remark.key).status_code == 204


def test_too_much_is_refused(cast, client_of, monkeypatch):
    form = {"body": "x" * (limits.REMARK_LENGTH + 1)}
    answer = client_of(cast.player).post(cast.campaign.url("diplomacy:council"), form, headers=HTMX)
    assert answer.status_code == 422 and form["body"] in answer.text
    monkeypatch.setattr(limits, "REMARKS_AN_HOUR", 1)
    speak(cast.player, "One")
    with pytest.raises(Refusal, match="limit"):
        speak(cast.player, "Two")
    assert Remark.objects.count() == 1


def test_in_a_browser_a_teammates_word_arrives_and_a_draft_is_kept(new_page, axe):
    cast = make_war()
    page = new_page(cast.player.user, phone=True)
    page.clock.install()
    page.goto(cast.campaign.url("diplomacy:council"))
    page.get_by_label("A word to your side").fill("Feint at Dale")
    page.get_by_role("button", name="Send").click()
    page.locator(".bubble.mine", has_text="Feint at Dale").wait_for()
    page.get_by_label("A word to your side").fill("And then")
    speak(cast.teammate, "Agreed")
    page.wait_for_selector("#council:not(.htmx-added, .htmx-settling)")
    page.clock.run_for(11_000)
    page.get_by_text("Agreed").wait_for()
    assert page.get_by_label("A word to your side").input_value() == "And then"
    axe(page)
