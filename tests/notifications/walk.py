from campaign.notifications.models import CalendarFeed, Channel, Mail
from campaign.notifications.topics import Topic


def arguments(cast):
    seat = cast.player
    mail = Mail.objects.create(
        campaign=cast.campaign, seat=seat, user=seat.user, topic=Topic.LETTER, cause="walk"
    )
    feed, _ = CalendarFeed.objects.get_or_create(user=seat.user)
    own = Channel.objects.create(user=seat.user, kind="push", name="Firefox, Android")
    group = Channel.objects.create(campaign=cast.campaign, kind="discord", language="en")
    return {
        "notifications:own_topics": {"key": own.key},
        "notifications:remove_own": {"key": own.key},
        "notifications:group_topics": {"key": group.key},
        "notifications:remove_group": {"key": group.key},
        "notifications:unsubscribe": {"token": mail.token},
        "notifications:feed": {"token": feed.token},
    }
