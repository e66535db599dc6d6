from itertools import count

from campaign.rules.dice import Dice


def seed_that(wanted):
    """The first seed whose dice satisfy `wanted(dice)`."""
    return next(str(number) for number in count() if wanted(Dice(str(number))))
