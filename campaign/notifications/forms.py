from collections.abc import Collection, Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaign.core.forms import LineField, SeenForm, offer
from campaign.core.models import Membership
from campaign.notifications.actions.connecting import LONGEST_NAME
from campaign.notifications.models import Channel
from campaign.notifications.personal import muted_topics
from campaign.notifications.topics import MASTERS_TOPICS, GroupTopic, Topic
from campaign.notifications.transports import discord, push


def _topics_of(user: User | int | None) -> list[Topic]:
    is_master = Membership.objects.masters().filter(user=user).exists()
    return [topic for topic in Topic if is_master or topic not in MASTERS_TOPICS]


def _topics_field(label: Any) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label, required=False, widget=forms.CheckboxSelectMultiple
    )


def _tick(field: forms.Field, topics: Sequence[Topic | GroupTopic], muted: Collection[str]) -> None:
    offer(field, [(topic.value, topic.label) for topic in topics])
    field.initial = [topic.value for topic in topics if topic not in muted]


class TopicsForm(forms.Form):
    topics = _topics_field(_("Send me mail about"))

    def __init__(self, user: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.offered = _topics_of(user)
        _tick(self.fields["topics"], self.offered, muted_topics(user))


class OwnChannelForm(forms.Form):
    topics = _topics_field(_("Tell me here about"))

    def __init__(self, channel: Channel, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.offered = _topics_of(channel.user_id)
        _tick(self.fields["topics"], self.offered, channel.muted)


class GroupForm(SeenForm):
    topics = _topics_field(_("The group gets"))
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)

    def __init__(self, group: Channel, **kwargs: Any) -> None:
        super().__init__(initial={"language": group.language}, **kwargs)
        self.offered = list(GroupTopic)
        _tick(self.fields["topics"], self.offered, group.muted)
        self.watch(group, lambda row: (row.muted, row.language))


class SecretInput(forms.TextInput):
    def format_value(self, value: Any) -> None:
        """No page repeats what was pasted."""


class WebhookForm(forms.Form):
    webhook = forms.CharField(
        label=_("Webhook URL"),
        widget=SecretInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text=_(
            "In Discord, open the channel's settings, then Integrations, then Webhooks. "
            "It is a secret, and this site will not show it again."
        ),
    )
    name = LineField(label=_("What to call it here"), max_length=LONGEST_NAME, required=False)

    def clean_webhook(self) -> str:
        if address := discord.address_in(self.cleaned_data["webhook"]):
            return address
        raise forms.ValidationError(
            gettext("Paste the whole address. It begins with https://discord.com/api/webhooks/.")
        )


class SubscriptionForm(forms.Form):
    """What a browser's push service gave it."""

    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=100)

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        if push.origin_of(given["endpoint"]) is None:
            raise forms.ValidationError(
                gettext("This site does not know your browser's push service. Try another browser.")
            )
        try:
            push.encrypted(b"", given["p256dh"], given["auth"])
        except ValueError:
            raise forms.ValidationError(
                gettext("The browser gave keys that do not work. Try again.")
            ) from None
