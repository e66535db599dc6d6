import pytest

from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic
from tests.notifications import stand_ins


@pytest.fixture
def tell(cast):
    def tell_seats(*seats, cause="news", topic=Topic.LETTER, subject="News", lines=("A line",)):
        message = Message(subject=subject, lines=lines, url="/there/", action="Go")
        notify(cast.campaign, seats, topic, cause, lambda seat: message)

    return tell_seats


@pytest.fixture
def telegram(settings):
    with stand_ins.Telegram() as service:
        settings.TELEGRAM_TOKEN, settings.TELEGRAM_API_URL = stand_ins.BOT_TOKEN, service.url
        yield service


@pytest.fixture
def discord(settings):
    with stand_ins.Discord() as service:
        settings.DISCORD_API_URL = service.url
        yield service


@pytest.fixture
def push(settings):
    with stand_ins.Push() as service:
        settings.PUSH_SERVICES = [service.url]
        yield service
