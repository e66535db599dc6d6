import pytest

from campaign.ui.markdown import to_html


def test_it_gives_lists_tables_and_links():
    html = to_html(
        "**Six** turns\nor five\n\n- one\n\n| a |\n|--:|\n| 1 |\n\n[Pack](https://example.org)"
    )
    for part in ("<strong>Six</strong> turns<br>", "<li>one</li>", "<td>1</td>"):
        assert part in html
    assert '<a href="https://example.org" rel="noopener noreferrer nofollow">Pack</a>' in html


def test_headings_stand_under_the_pages_own():
    assert to_html("## One\n#### Two").split() == ["<h3>One</h3>", "<h4>Two</h4>"]


@pytest.mark.parametrize(
    "text",
    ["<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "[a](javascript:alert(1))"],
)
def test_html_and_scripts_stay_text(text):
    html = to_html(text)
    assert "alert(1)" in html
    assert "<" not in html.replace("<p>", "").replace("</p>", "")


def test_a_picture_is_only_a_link():
    assert "<img" not in to_html("![map](https://example.org/map.png)")
