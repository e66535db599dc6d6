from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.core.access import for_masters
from campaign.core.forms import ReasonForm
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.gazette import issues
from campaign.gazette.actions import awarding, editing
from campaign.gazette.awards import holder_of
from campaign.gazette.forms import AwardForm, PublicityForm, WordsForm


@for_masters
def settings(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    return act_page(
        request,
        PublicityForm(campaign, **posted(request)),
        partial(editing.set_publicity, master),
        title=_("Gazette and public page"),
        about=campaign.name,
        explanation=_(
            "Every side reads the gazette, so what the public learns, enemies learn too. "
            "Your choice holds for past issues as well, and the players are told of it."
        ),
        button=_("Save"),
        back=campaign.url("gazette:front"),
    )


@for_masters
def words(request: HttpRequest, master: Membership, number: int) -> HttpResponse:
    campaign = master.campaign
    issue = issues.numbered(campaign, number)
    if issue is None:
        raise Http404
    return act_page(
        request,
        WordsForm(issue, **posted(request)),
        partial(editing.write_words, master, number),
        title=_("A word from the masters"),
        about=str(issue),
        explanation="" if issue.out_at else _("Nobody reads it until the issue comes out."),
        button=_("Save"),
        back=issue.get_absolute_url() if issue.out_at else campaign.url("gazette:front"),
    )


@for_masters
def award(request: HttpRequest, master: Membership) -> HttpResponse:
    return act_page(
        request,
        AwardForm(master.campaign, **posted(request)),
        partial(awarding.award, master),
        title=_("Give an award"),
        about=master.campaign.name,
        back=master.campaign.url("gazette:standings"),
    )


@for_masters
def withdraw(request: HttpRequest, master: Membership, honour_key: str) -> HttpResponse:
    honour = get_object_or_404(master.campaign.honours, key=honour_key)
    return act_page(
        request,
        ReasonForm(**posted(request)),
        partial(awarding.withdraw, master, honour),
        title=_("Withdraw the award"),
        about=f"{holder_of(honour)}: {honour}",
        back=master.campaign.url("gazette:standings"),
    )
