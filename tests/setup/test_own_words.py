from campaign.map.words import battle_words, words_of
from tests.support.forms import fields_of
from tests.support.war import fight

WORDS = {
    "game": "Iron <Tide>",
    "briefing": "Play **six** turns.",
    "club_rules": "# Painting\n- Three colours",
    "plains": "No woods.",
    "hills": "Three ridges.",
    "reason": "A new pack",
}


def write(client, url, **typed):
    return client.post(url, fields_of(client.get(url)) | typed)


def test_the_rules_page_shows_the_clubs_rules(cast, client_of):
    url = cast.campaign.url
    assert write(client_of(cast.master), url("setup:words"), **WORDS).status_code == 302
    page = client_of(cast.player).get(url("setup:rules")).text
    for part in ("Iron &lt;Tide&gt;", "<h3>Painting</h3>", "<strong>six</strong>"):
        assert part in page
    assert "Hills" in str(cast.campaign.log.first())


def test_a_battle_gets_the_texts_of_its_own_province_and_terrain(cast, client_of):
    master, url = client_of(cast.master), cast.campaign.url
    write(master, url("setup:words"), **WORDS)
    write(master, url("setup:province") + "?key=d", note="Hold the mill.", reason="A scenario")
    texts = {key: [p.text for p in battle_words(cast.campaign, key).passages] for key in "dc?"}
    assert texts == {
        "d": ["Hold the mill.", "No woods.", "Play **six** turns."],
        "c": ["No woods.", "Play **six** turns."],
        "?": ["Play **six** turns."],
    }
    page = client_of(cast.player).get(fight(cast).get_absolute_url()).text
    assert page.index("Hold the mill.") < page.index("No woods.") < page.index("Report the battle")
    assert "Hold the mill." in client_of(cast.enemy).get(url("provinces:province") + "?key=d").text


def test_a_text_that_is_too_long_is_refused_and_kept(cast, client_of):
    typed = WORDS | {"hills": "x" * 4001}
    answer = write(client_of(cast.master), cast.campaign.url("setup:words"), **typed)
    assert answer.status_code == 422
    assert fields_of(answer)["briefing"] == [WORDS["briefing"]]
    assert words_of(cast.campaign).pk is None
