"""The pages on which the treasuries and armies of a war in points are edited."""

from django.http import HttpRequest, HttpResponse

from campaign.core.models import Membership
from campaign.core.pages import posted
from campaign.core.refusals import shown_on
from campaign.map.models import Realm
from campaign.provinces.wizard import armies as army_actions
from campaign.provinces.wizard import fingerprints, forms, points
from campaign.provinces.wizard.steps import FORCES
from campaign.provinces.wizard.views import army_asked_for, parties_context
from campaign.setup.forms.base import EditForm, all_valid
from campaign.setup.views.shared import next_url, onward, part_of, show


@part_of(FORCES)
def forces(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    form = EditForm(master, points.forces_seen(campaign), **posted(request))
    realms = Realm.objects.filter(side__campaign=campaign).select_related("side")
    rows = {realm.side_id: forms.TreasuryForm(realm, **posted(request)) for realm in realms}
    size = forms.StartingSizeForm(campaign, **posted(request))
    if all_valid(form, size, *rows.values()):
        with shown_on(form):
            changed = [row.instance for row in rows.values()]
            starting = size.cleaned_data.get("starting_points")
            points.save_forces(form.edit(*rows.values()), changed, starting)
            return onward(request, master, next_url(master, FORCES))
    context = parties_context(request, campaign)
    for party in context["parties"]:
        party["realm"] = rows.get(party["side"].pk)
    return show(
        request, master, "provinces/wizard/forces.html", FORCES, form=form, size=size, **context
    )


@part_of(FORCES)
def army(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    row, back = army_asked_for(request, campaign, FORCES)
    title = str(row) if row.pk else ""
    form = EditForm(master, fingerprints.army(row.key)(campaign), **posted(request))
    heading = forms.PointsArmyForm(campaign, instance=row, **posted(request))
    if "delete" in request.POST and form.is_valid():
        army_actions.disband(form.edit(), row.key)
        return onward(request, master, back)
    if all_valid(form, heading):
        with shown_on(form):
            army_actions.save_army(form.edit(heading), row, (), ())
            return onward(request, master, back)
    context = {"title": title, "heading": heading, "back": back}
    return show(request, master, "provinces/wizard/army.html", FORCES, form=form, **context)
