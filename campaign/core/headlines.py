"""The headings under which a turn's news opens."""

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy


class Headline(TextChoices):
    """In the order in which they are read."""

    RULED = "ruled", pgettext_lazy("headline", "From the masters")
    WON = "won", pgettext_lazy("headline", "Won")
    LOST = "lost", pgettext_lazy("headline", "Lost")
    TAKEN = "taken", pgettext_lazy("headline", "Taken")
    # Shown only until the aftermath says how they ended.
    BEGUN = "begun", pgettext_lazy("headline", "Battles begun")
    FOUGHT = "fought", pgettext_lazy("headline", "Fighting")
    SEEN = "seen", pgettext_lazy("headline", "Seen")
    FAILED = "failed", pgettext_lazy("headline", "Came to nothing")
