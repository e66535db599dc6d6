"""The pages on which unit lists, treasuries and armies are edited by hand."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from campaign.core.models import Campaign, Membership
from campaign.core.pages import numbered_page_of, posted
from campaign.core.refusals import shown_on
from campaign.map.models import Army, Race, Realm, Regiment
from campaign.provinces.wizard import armies as army_actions
from campaign.provinces.wizard import editor, fingerprints, forms, lists, points, steps
from campaign.setup.forms.base import EditForm, all_valid
from campaign.setup.views.shared import next_url, onward, part_of, show
from campaign.setup.wizards import WizardStep


@part_of(steps.UNITS)
def units(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    form = EditForm(master, fingerprints.realms(campaign), **posted(request))
    realms = Realm.objects.filter(side__campaign=campaign).select_related("side")
    rows = [forms.RealmForm(campaign, realm, **posted(request)) for realm in realms]
    if all_valid(form, *rows):
        with shown_on(form):
            for realm in lists.save_realms(form.edit(*rows), [row.instance for row in rows]):
                kept = _("%(side)s keeps its armies, which have units of another race.")
                messages.info(request, kept % {"side": realm})
            return onward(request, master, next_url(master, steps.UNITS))
    races = campaign.races.prefetch_related("units")
    context = {"rows": rows, "races": races, "neutrals": campaign.units.filter(race=None)}
    return show(request, master, "provinces/wizard/units.html", steps.UNITS, form=form, **context)


@part_of(steps.UNITS)
def unit_list(request: HttpRequest, master: Membership) -> HttpResponse:
    """Edit a race's list by `?race=`, a new race's by `?new`, or else the neutrals'."""
    campaign, back = master.campaign, master.campaign.url(steps.UNITS.route)
    race = Race(campaign=campaign) if "new" in request.GET else None
    listed = campaign.units.none() if race else campaign.units.filter(race=None)
    if "race" in request.GET:
        race = get_object_or_404(campaign.races, key=request.GET["race"])
        listed = race.units.all()
    page = numbered_page_of(request, listed, forms.ROWS_A_PAGE)
    shown = listed.filter(pk__in=[unit.pk for unit in page])
    form = EditForm(master, fingerprints.lists(campaign), **posted(request))
    heading = [forms.RaceForm(instance=race, **posted(request))] if race else []
    others = listed.exclude(pk__in=shown).values_list("name", flat=True)
    rows = forms.unit_rows(campaign, shown, on_other_pages=others, **posted(request))
    if race and "delete" in request.POST and form.is_valid():
        with shown_on(form):
            lists.delete_race(form.edit(), race.key)
            return redirect(back)
    elif all_valid(form, rows, *heading):
        with shown_on(form):
            kept, gone = ([row.instance for row in part] for part in (rows.kept(), rows.removed()))
            lists.save_list(form.edit(*heading, *rows.kept()), race, kept, gone)
            return onward(request, master, back)
    context = {"race": race, "heading": heading, "rows": rows, "page": page, "back": back}
    return show(
        request, master, "provinces/wizard/unit_list.html", steps.UNITS, form=form, **context
    )


@part_of(steps.ARMIES)
def armies(request: HttpRequest, master: Membership) -> HttpResponse:
    context = _parties(request, master.campaign) | {"status": 200}
    return show(request, master, "provinces/wizard/armies.html", steps.ARMIES, **context)


@part_of(steps.FORCES)
def forces(request: HttpRequest, master: Membership) -> HttpResponse:
    """The armies of a war in points, with its treasuries and the size of a starting army."""
    campaign = master.campaign
    form = EditForm(master, fingerprints.forces(campaign), **posted(request))
    realms = Realm.objects.filter(side__campaign=campaign).select_related("side")
    rows = {realm.side_id: forms.TreasuryForm(realm, **posted(request)) for realm in realms}
    size = forms.StartingSizeForm(campaign, **posted(request))
    if all_valid(form, size, *rows.values()):
        with shown_on(form):
            changed = [row.instance for row in rows.values()]
            starting = size.cleaned_data.get("starting_points")
            points.save_forces(form.edit(*rows.values()), changed, starting)
            return onward(request, master, next_url(master, steps.FORCES))
    context = _parties(request, campaign)
    for party in context["parties"]:
        party["realm"] = rows.get(party["side"].pk)
    context |= {"form": form, "size": size}
    return show(request, master, "provinces/wizard/forces.html", steps.FORCES, **context)


def _parties(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    """Each side's armies, and a page of the neutrals'."""
    standing = editor.armies_of(campaign).prefetch_related("regiments__unit")
    of_sides = list(standing.filter(side__isnull=False))
    parties = []
    for side in campaign.sides.annotate(land=Count("provinces")).order_by("pk"):
        own = [army for army in of_sides if army.side == side]
        value = sum(vars(army)["value"] for army in own)
        parties.append({"side": side, "armies": own, "value": value})
    return {"parties": parties, "page": numbered_page_of(request, standing.filter(side=None), 30)}


def _army_asked_for(request: HttpRequest, campaign: Campaign, step: WizardStep) -> tuple[Army, str]:
    """The army in `?army=` or a new one, and the way back: to the editor if `?province=` says."""
    province = campaign.provinces.filter(key=request.GET.get("province", "")).first()
    row = Army(campaign=campaign, province=province, side=province.owner if province else None)
    if "army" in request.GET:
        row = get_object_or_404(campaign.armies, key=request.GET["army"], on_map=True)
    if province:
        return row, f"{campaign.url('setup:editor')}?{urlencode({'province': province.key})}"
    return row, campaign.url(step.route)


@part_of(steps.ARMIES)
def army(request: HttpRequest, master: Membership) -> HttpResponse:
    return _edit_army(request, master, steps.ARMIES, forms.ArmyForm)


@part_of(steps.FORCES)
def army_in_points(request: HttpRequest, master: Membership) -> HttpResponse:
    return _edit_army(request, master, steps.FORCES, forms.PointsArmyForm)


def _edit_army(
    request: HttpRequest, master: Membership, step: WizardStep, army_form: type[forms.ArmyForm]
) -> HttpResponse:
    campaign = master.campaign
    row, back = _army_asked_for(request, campaign, step)
    form = EditForm(master, fingerprints.army(row.key)(campaign), **posted(request))
    heading = army_form(campaign, instance=row, **posted(request))
    title = str(row) if row.pk else ""
    rows = page = None
    if step == steps.ARMIES:
        regiments = row.regiments.select_related("unit") if row.pk else Regiment.objects.none()
        page = numbered_page_of(request, regiments, forms.ROWS_A_PAGE)
        shown = regiments.filter(pk__in=[regiment.pk for regiment in page])
        rows = forms.regiment_rows(campaign, shown, **posted(request))
    if "delete" in request.POST and form.is_valid():
        army_actions.disband(form.edit(), row.key)
        return onward(request, master, back)
    if all_valid(form, heading, *([rows] if rows else [])):
        with shown_on(form):
            kept, gone = (rows.kept(), rows.removed()) if rows else ([], [])
            edit = form.edit(heading, *kept, *gone)
            army_actions.save_army(
                edit, row, [r.instance for r in kept], [r.instance for r in gone]
            )
            return onward(request, master, back)
    context = {"title": title, "heading": heading, "rows": rows, "page": page, "back": back}
    return show(request, master, "provinces/wizard/army.html", step, form=form, **context)
