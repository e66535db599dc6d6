from tests.support.war import fight


def arguments(cast):
    fight(cast)
    return {"turns:report": {"number": 1}}
