"""A master gives points and titles, and takes an honour back."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.editing import edited
from campaign.core.locking import acting, require_under_way
from campaign.core.models import Membership, Side
from campaign.core.refusals import Refusal
from campaign.gazette import news
from campaign.gazette.awards import holder_of
from campaign.gazette.models import Honour
from campaign.gazette.people import Person
from campaign.map.models import ScoreAward


def award(master: Membership, to: Side | Person, title: str, points: int, reason: str) -> None:
    audit.require_reason(reason)
    if not title and not points:
        raise Refusal(_("Give a title, points or both."))
    with acting(master, as_master=True) as campaign:
        if campaign.is_in_setup:  # Awards are still given after the end.
            require_under_way(campaign)
        given = {"turn": campaign.turn, "reason": reason, "given_at": timezone.now()}
        if isinstance(to, Person):
            campaign.honours.create(
                user=to.user, former_name=to.former_name, title=title, points=points, **given
            )
        else:
            if points and campaign.has_ended:
                raise Refusal(_("The sides' scores are final. You can still give a title."))
            if title:
                campaign.honours.create(side=to, title=title, **given)
            if points:
                ScoreAward.objects.create(side=to, score=points, **given)
                edited(campaign)
        what = ", ".join(filter(None, [title, f"{points:+}" if points else ""]))
        template = gettext_noop("Gave an award to %(person)s: %(award)s")
        audit.log(master, template, reason, person=to, award=what)
        news.tell_award(campaign, to, what, reason)


def withdraw(master: Membership, honour: Honour, reason: str) -> None:
    with acting(master, as_master=True) as campaign:
        deleted, _kinds = campaign.honours.filter(pk=honour.pk).delete()
        if deleted:
            template = gettext_noop("Withdrew an award from %(person)s: %(award)s")
            audit.log(master, template, reason, person=holder_of(honour), award=honour)
