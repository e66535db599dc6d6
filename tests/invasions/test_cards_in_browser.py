from tests.invasions.play import make_duel

# For each shield, whether the text after it begins beside it rather than on the line below.
IS_BESIDE_ITS_NAME = """shields => shields.map((shield) => {
    const name = document.createRange();
    name.selectNode(shield.nextSibling);
    const [mark, text] = [shield, name].map((each) => each.getBoundingClientRect());
    return text.left >= mark.right && text.top < mark.bottom;
})"""


def test_long_names_stay_beside_their_shields_on_a_phone(new_page):
    duel = make_duel()
    duel.campaign.sides.filter(key="red").update(name="The Northern Marches")
    duel.campaign.sides.filter(key="blue").update(name="The Free Cities of the Far Amber Coasts")
    page = new_page(duel.cast.player.user, phone=True)
    page.goto(duel.campaign.url("invasions:list"))
    assert page.locator("article.card .shield").evaluate_all(IS_BESIDE_ITS_NAME) == [True, True]
