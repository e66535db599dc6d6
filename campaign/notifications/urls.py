from django.urls import path

from campaign.notifications.views import calendar, channels, inbox, mail, push

app_name = "notifications"

GROUPS = "c/<slug:campaign>/chat/"

urlpatterns = [
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/read/", inbox.read_all, name="read_all"),
    path("mail/", mail.choices, name="choices"),
    path("mail/stop/<slug:token>/", mail.unsubscribe, name="unsubscribe"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("calendar/issue/", calendar.issue, name="issue_feed"),
    path("calendar/revoke/", calendar.revoke, name="revoke_feed"),
    path("calendar/<slug:token>.ics", calendar.feed, name="feed"),
    path("channels/", channels.own, name="channels"),
    path("channels/telegram/", channels.link_own, name="link_own"),
    path("channels/push/", push.subscribe, name="subscribe"),
    path("channels/<slug:key>/topics/", channels.own_topics, name="own_topics"),
    path("channels/<slug:key>/remove/", channels.remove_own, name="remove_own"),
    path(GROUPS, channels.groups, name="groups"),
    path(GROUPS + "telegram/", channels.link_group, name="link_group"),
    path(GROUPS + "<slug:key>/topics/", channels.group_topics, name="group_topics"),
    path(GROUPS + "<slug:key>/remove/", channels.remove_group, name="remove_group"),
    path("manifest.webmanifest", push.manifest, name="manifest"),
    path("service-worker.js", push.worker, name="worker"),
]
