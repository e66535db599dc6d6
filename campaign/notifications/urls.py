from django.urls import path

from campaign.notifications.views import calendar, inbox, mail

app_name = "notifications"

urlpatterns = [
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/read/", inbox.read_all, name="read_all"),
    path("mail/", mail.choices, name="choices"),
    path("mail/stop/<slug:token>/", mail.unsubscribe, name="unsubscribe"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("calendar/issue/", calendar.issue, name="issue_feed"),
    path("calendar/revoke/", calendar.revoke, name="revoke_feed"),
    path("calendar/<slug:token>.ics", calendar.feed, name="feed"),
]
