import re
from urllib.parse import unquote

import pytest

from campaign.manual import pages

pytestmark = pytest.mark.django_db
RUSSIAN = {"Accept-Language": "ru"}


def test_a_guide_is_read_with_no_sign_in_in_the_readers_language(client):
    english = client.get("/manual/guides/player/").text
    assert '<h2 id="join-a-campaign">' in english
    assert "По-русски" not in english

    russian = client.get("/manual/guides/player/", headers=RUSSIAN).text
    assert '<h1 lang="ru">Руководство игрока</h1>' in russian
    assert "только на английском" not in russian


def test_a_page_with_no_translation_says_so(client):
    page = client.get("/manual/turns/", headers=RUSSIAN).text
    assert '<article class="prose" lang="en">' in page
    assert "только на английском" in page


@pytest.mark.parametrize("name", ["nothing", "guides", "guides/player.ru", "../README"])
def test_only_the_manuals_pages_are_served(client, name):
    assert client.get(f"/manual/{name}/").status_code == 404


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_link_leads_to_a_page_and_its_heading(language):
    checked = 0
    for name in pages.files():
        for link in re.findall(r'<a href="(?!https?:)([^"]*)"', pages.read(name, language).html):
            path, _, anchor = unquote(link).partition("#")
            target = path.removeprefix("/manual/").removesuffix("/") or name
            assert target in pages.files(), (name, link)
            html = pages.read(target, language).html
            assert not anchor or f' id="{anchor}"' in html, (name, link)
            checked += 1
    assert checked > 100


def test_every_page_opens_with_its_title_and_a_twin_with_its_link():
    for versions in pages.files().values():
        opening = r"# .+\n\n" + (r"\[[^]]+\]\([\w.]+\.md\)\n\n" if len(versions) > 1 else "")
        for file in versions.values():
            assert re.match(opening, file.read_text(encoding="utf-8")), file


def test_a_keyboard_can_scroll_the_code_that_ends_a_page(monkeypatch, tmp_path):
    file = tmp_path / "short.md"
    file.write_text("# Short\n\n```\nvoevoda serve\n```\n")
    monkeypatch.setattr(pages, "files", lambda: {"short": {"en": file}})
    assert '<code tabindex="0">' in pages.read("short", "en").html


def test_a_member_reaches_the_guides_from_his_campaign(cast, client_of):
    page = client_of(cast.player).get(cast.campaign.get_absolute_url()).text
    assert 'href="/manual/guides/player/"' in page
