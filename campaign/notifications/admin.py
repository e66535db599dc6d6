from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.core.admin import ReadOnlyAdmin
from campaign.notifications.actions import sending
from campaign.notifications.models import Mail


@admin.register(Mail)
class MailAdmin(ReadOnlyAdmin):
    """Shows envelopes only: a mail's words may hold a secret link, or a side's secrets."""

    list_display = ["reader", "status", "error", "attempts", "about", "campaign", "created_at"]
    list_display_links = None
    list_filter = ["status", "campaign"]
    list_select_related = ["campaign", "user", "channel"]
    fields = ("created_at", "campaign", "reader", "about", "status", "attempts", "error")
    actions = ["retry"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser or super().has_view_permission(request, obj)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        """The site's owner mends the mail, so he also sees whatever is in trouble."""
        mails = super().get_queryset(request)
        if request.user.is_superuser:
            mails |= Mail.objects.filter(campaign=None) | Mail.objects.exclude(error="")
        return mails.defer("message")

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        mail = super().get_object(request, *args, **kwargs)
        return mail if mail and mail.campaign_id else None

    @admin.display(description=_("reader"))
    def reader(self, mail: Mail) -> str:
        return mail.reader_text

    @admin.display(description=_("topic"))
    def about(self, mail: Mail) -> str:
        if mail.is_about_account:
            return gettext("Sign-up or password")
        return mail.topic_text or gettext("Invitation")

    @admin.action(description=_("Send the failed mail again"), permissions=["view"])
    def retry(self, request: HttpRequest, mails: Any) -> None:
        count = sending.retry(mails)
        text = ngettext(
            "%(count)s mail is back in the queue.", "%(count)s mails are back in the queue.", count
        )
        self.message_user(request, text % {"count": count})
