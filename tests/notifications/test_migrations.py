import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.core.models import Campaign
from campaign.notifications.actions.sending import send_due
from campaign.notifications.models import Notification
from tests.support.cast import make_seat

WORDS = {"subject": "Old news", "lines": ["Старая строка"], "url": "/there/", "action": "Go"}


def migrate(name):
    executor = MigrationExecutor(connection)
    return executor.migrate([("notifications", name)]).apps


@pytest.mark.django_db(transaction=True)
def test_an_inbox_and_unsent_mail_keep_their_words(smtp):
    (latest,) = MigrationExecutor(connection).loader.graph.leaf_nodes("notifications")
    campaign = Campaign.objects.create(name="Old", ruleset="provinces")
    seat = make_seat(campaign, "reader")
    news = {"seat_id": seat.pk, "topic": "letter", "cause": "old"}
    try:
        # Nothing is stored yet, so the table can be rebuilt as it was.
        old = migrate("0003_wordings")
        old.get_model("notifications", "Notification").objects.create(
            reader_id=seat.user_id, wordings={"en": WORDS}, **news
        )
        old.get_model("notifications", "Mail").objects.create(
            campaign_id=campaign.pk, user_id=seat.user_id, message={"en": WORDS}, **news
        )
    finally:
        migrate(latest[1])
    assert Notification.objects.get().message == WORDS
    send_due()
    assert "Старая строка" in smtp.messages[0].get_body(["plain"]).get_content()
