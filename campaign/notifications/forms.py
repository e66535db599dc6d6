from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaign.core.forms import offer
from campaign.core.models import Membership
from campaign.notifications.personal import muted_topics
from campaign.notifications.topics import MASTERS_TOPICS, Topic


class TopicsForm(forms.Form):
    topics = forms.MultipleChoiceField(
        label=_("Send me mail about"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, user: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        is_master = Membership.objects.masters().filter(user=user).exists()
        self.offered = [topic for topic in Topic if is_master or topic not in MASTERS_TOPICS]
        muted = muted_topics(user)
        field = self.fields["topics"]
        offer(field, [(topic.value, topic.label) for topic in self.offered])
        field.initial = [topic.value for topic in self.offered if topic not in muted]
