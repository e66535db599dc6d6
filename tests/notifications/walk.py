from campaign.notifications.models import CalendarFeed, Mail
from campaign.notifications.topics import Topic


def arguments(cast):
    seat = cast.player
    mail = Mail.objects.create(
        campaign=cast.campaign, seat=seat, user=seat.user, topic=Topic.LETTER, cause="walk"
    )
    feed, _ = CalendarFeed.objects.get_or_create(user=seat.user)
    return {
        "notifications:unsubscribe": {"token": mail.token},
        "notifications:feed": {"token": feed.token},
    }
