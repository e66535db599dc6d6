from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.core.models import Membership
from campaign.core.pages import posted
from campaign.core.refusals import shown_on
from campaign.diplomacy.actions.binding import set_teams
from campaign.setup import wizards
from campaign.setup.forms.teams import TeamsForm
from campaign.setup.views.shared import part_of, show


@part_of(wizards.TEAMS, before_start=True)
def teams(request: HttpRequest, master: Membership) -> HttpResponse:
    form = TeamsForm(master.campaign, **posted(request))
    if form.is_valid():
        with shown_on(form), form.as_seen():
            set_teams(master, form.teams())
            messages.success(request, _("Saved."))
            return redirect(master.campaign.url(wizards.SIDES.route))
    return show(
        request,
        master,
        "setup/teams.html",
        wizards.TEAMS,
        form=form,
        has_turns=wizards.has_turns(master.campaign),
    )
