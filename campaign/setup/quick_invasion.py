"""Two sides and no map, from one form to a running invasion."""

from typing import Any, cast

from django import forms
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.audience import for_signed_in
from accounts.models import User
from accounts.signup import may_start_campaigns
from campaign.core.models import Membership
from campaign.core.pages import posted
from campaign.core.refusals import shown_on, status_of
from campaign.core.rulesets import ruleset_of
from campaign.invasions.actions import opening
from campaign.invasions.forms import place_field, terrain_field
from campaign.invasions.league import RULESET
from campaign.invasions.models import Invasion
from campaign.invasions.position import HouseRules
from campaign.invasions.ruleset import two_sides
from campaign.people.actions import inviting
from campaign.rules import codec
from campaign.rules.invasion import Role
from campaign.setup.actions.creating import found
from campaign.turns.actions import mastering
from campaign.ui.widgets import Segmented


class QuickInvasionForm(forms.Form):
    invader = forms.CharField(label=_("Who invades"), max_length=80)
    defender = forms.CharField(label=_("Who defends"), max_length=80)
    place = place_field()
    terrain = terrain_field()
    plays = forms.ChoiceField(
        label=_("Your own part"),
        required=False,
        initial="",
        choices=[
            ("", _("I only judge")),
            (Role.INVADER.value, _("I invade")),
            (Role.DEFENDER.value, _("I defend")),
        ],
        widget=Segmented,
        help_text=_("You are the master in any case."),
    )
    is_public = forms.BooleanField(
        label=_("Make the tracker public"),
        required=False,
        help_text=_("Anyone with the link sees the road, the results and the players' names."),
    )

    def clean(self) -> None:
        invader, defender = (self.cleaned_data.get(role.value, "") for role in Role)
        if invader and invader.casefold() == defender.casefold():
            self.add_error("defender", gettext("Give the two sides different names."))


@transaction.atomic
def start_invasion(
    user: User,
    *,
    invader: str,
    defender: str,
    place: str,
    terrain: str,
    plays: str,
    is_public: bool,
) -> Invasion:
    campaign = found(user, f"{invader} – {defender}", RULESET)
    ruleset_of(campaign).load(campaign, {"ruleset": RULESET})
    campaign.rules = codec.dump(HouseRules(is_public=is_public))
    campaign.masters_may_play = bool(plays)
    campaign.save()
    sides: dict[str, Any] = dict(zip(Role, two_sides(campaign, invader, defender), strict=True))
    campaign.seats.update(side=sides.get(plays))
    master = campaign.seats.get()
    mastering.start(master)
    for side in sides.values():
        if side != master.side:
            inviting.invite(master, Membership.Role.PLAYER, side)
    return opening.open_invasion(master, sides[Role.INVADER], sides[Role.DEFENDER], place, terrain)


@for_signed_in
def quick_invasion(request: HttpRequest) -> HttpResponse:
    if not may_start_campaigns(request.user):
        raise PermissionDenied
    form = QuickInvasionForm(**posted(request))
    if form.is_valid():
        with shown_on(form):
            return redirect(start_invasion(cast(User, request.user), **form.cleaned_data))
    return render(request, "setup/quick_invasion.html", {"form": form}, status=status_of(form))
