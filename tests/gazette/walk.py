from campaign.gazette.actions import awarding, editing
from campaign.gazette.people import Person
from tests.gazette.play import take_dale


def arguments(cast):
    editing.set_publicity(cast.master, "results", 3, True, "")
    photograph = take_dale(cast)
    awarding.award(cast.master, cast.player.side, "The Bold", 0, "For Dale")
    of_an_issue = ("issue", "map", "words", "public_issue", "public_map", "public_preview")
    routes = {
        **{name: {"number": 1} for name in of_an_issue},
        **{name: {"file_key": photograph.key} for name in ("photograph", "public_photograph")},
        "player": {"person_key": Person(cast.player.user).key(cast.campaign)},
        "withdraw": {"honour_key": cast.campaign.honours.get().key},
    }
    return {f"gazette:{name}": given for name, given in routes.items()}
