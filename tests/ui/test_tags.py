from datetime import UTC, datetime

import pytest
import time_machine
from django.template import Context, Template, loader
from django.utils import timezone, translation

from campaign.ui import icons
from tests.ui.specimen import LINKS, Report

MOMENT = datetime(2026, 3, 6, 15, tzinfo=UTC)


def render(source, **context):
    return Template("{% load ui %}" + source).render(Context(context))


def test_an_icon_is_one_decorative_drawing():
    svg = render('{% icon "swords" "muted" %}')
    assert svg.startswith('<svg class="icon muted" viewBox="0 0 24 24" aria-hidden="true"><path')
    assert svg.count("<svg") == svg.count("</svg>") == 1


@pytest.mark.parametrize("name", ["no-such-icon", "../../../img/crest", ""])
def test_an_unknown_icon_says_how_to_add_it(name):
    with pytest.raises(LookupError, match="lucide-static"):
        icons.icon(name)


@pytest.mark.parametrize(
    ("language", "zone", "year", "text"),
    [
        ("en", "Europe/Moscow", 2026, "Fri, 6 Mar, 18:00 MSK"),
        ("ru", "Europe/Moscow", 2026, "пт, 6 мар., 18:00 MSK"),
        ("en", "Asia/Yekaterinburg", 2027, "Fri, 6 Mar 2026, 20:00 UTC+05"),
    ],
)
def test_a_time_is_in_the_readers_zone_and_language(language, zone, year, text):
    today = MOMENT.replace(year=year)
    with time_machine.travel(today), translation.override(language), timezone.override(zone):
        html = render("{% when moment %}", moment=MOMENT)
    assert html == f'<time datetime="2026-03-06T15:00:00+00:00">{text}</time>'


def test_a_users_text_stays_text():
    html = render("{{ text|paragraphs }}", text="<b>a\nb\n\nc")
    assert html == "<p>&lt;b&gt;a<br>b</p>\n\n<p>c</p>"


def test_more_appears_only_when_the_bottom_bar_is_full():
    assert "More" not in render("{% tabbar links %}", links=LINKS[:5])
    assert 'More</span> <span class="count">3<' in render("{% tabbar links %}", links=LINKS)


def test_a_field_is_tied_to_its_error_and_its_escaped_help():
    html = Report({})["title"].as_field_group()
    assert 'aria-describedby="id_title_helptext id_title_error"' in html
    assert 'id="id_title_error"' in html
    assert 'id="id_title_helptext">Of the &lt;First&gt; army.' in html


def test_pickers_get_iso_values_in_russian():
    with translation.override("ru"), timezone.override("Europe/Moscow"):
        html = str(Report(initial={"day": MOMENT.date(), "due": MOMENT}))
    assert 'value="2026-03-06"' in html
    assert 'value="2026-03-06T18:00"' in html


def test_the_server_error_page_needs_no_request_or_database():
    assert "Something broke on our side" in loader.render_to_string("500.html")
