import pytest

from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic


@pytest.fixture
def tell(cast):
    def tell_seats(*seats, cause="news", topic=Topic.LETTER, subject="News", lines=("A line",)):
        message = Message(subject=subject, lines=lines, url="/there/", action="Go")
        notify(cast.campaign, seats, topic, cause, lambda seat: message)

    return tell_seats
