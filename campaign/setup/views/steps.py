"""The steps that every ruleset has."""

from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.core.house_rules import HouseRulesForm
from campaign.core.models import Campaign, Membership, Side
from campaign.core.pages import act_page, posted
from campaign.core.refusals import shown_on
from campaign.core.rulesets import ruleset_of
from campaign.core.schedule import Days, orders_deadline, takes_two_weeks
from campaign.core.sides import MOST_SIDES
from campaign.setup import fingerprints, review, timetable, wizards
from campaign.setup.actions import creating, settings, starting, starting_land
from campaign.setup.actions import sides as side_actions
from campaign.setup.actions.editing import Edit
from campaign.setup.forms.base import EditForm, all_valid
from campaign.setup.forms.settings import GeneralForm, HolidayForms, ScheduleForm
from campaign.setup.forms.sides import OwnSideForm, side_forms
from campaign.setup.views.shared import next_url, onward, part_of, show
from campaign.setup.wording import limits_on_offer


@part_of(wizards.SIDES)
def sides(request: HttpRequest, master: Membership) -> HttpResponse:
    form = EditForm(master, fingerprints.sides(master.campaign), **posted(request))
    rows = side_forms(master, **posted(request))
    if all_valid(form, *rows):
        add, removed = "add" in request.POST, request.POST.get("remove", "")
        with shown_on(form):
            changed = [row.instance for row in rows]
            side_actions.save_sides(form.edit(*rows), changed, add=add, removed=removed)
            then = request.path + "#more" if add or removed else next_url(master, wizards.SIDES)
            return onward(request, master, then)
    return show(
        request,
        master,
        "setup/sides.html",
        wizards.SIDES,
        form=form,
        rows=rows,
        may_add=len(rows) < MOST_SIDES,
        may_remove=len(rows) > side_actions.LEAST_SIDES,
    )


def _rules_form(request: HttpRequest, campaign: Campaign) -> HouseRulesForm[Any]:
    form = ruleset_of(campaign).rules_form(campaign, posted(request).get("data"))
    if point := starting_land.starting_point_of(campaign):
        form.start_from(point.name, point.rules_on(timezone.localdate(campaign.created_at)))
    return form


def _schedule_forms(request: HttpRequest, master: Membership) -> tuple[ScheduleForm, Any]:
    initial = list(master.campaign.holidays.values("first_day", "last_day"))
    holidays = HolidayForms(initial=initial, prefix="row", **posted(request))
    return ScheduleForm(master.campaign, **posted(request)), holidays


def _deadlines(times: ScheduleForm, holidays: Any) -> dict[str, Any]:
    if times.is_bound and not all_valid(times, holidays):
        return {"is_faulty": True}
    days = _days(holidays) if times.is_bound else None
    campaign = times.instance
    turns = list(timetable.coming(campaign, timezone.now(), days))
    zone = ZoneInfo(campaign.time_zone)
    return {"turns": turns, "zone": zone, "takes_two_weeks": takes_two_weeks(campaign)}


def _days(holidays: Any) -> list[Days]:
    return [days for row in holidays if (days := row.days())]


@part_of(wizards.SCHEDULE)
def schedule(request: HttpRequest, master: Membership) -> HttpResponse:
    form = EditForm(master, fingerprints.schedule(master.campaign), **posted(request))
    times, holidays = _schedule_forms(request, master)
    length = _rules_form(request, master.campaign)
    length.keep_only(*wizards.wizard_of(master.campaign).length_rules)
    if all_valid(form, times, holidays, length):
        with shown_on(form):
            edit = form.edit(times, length, *holidays)
            values = times.cleaned_data | (
                {"rules": length.rules()} if length.has_changed() else {}
            )
            settings.save_schedule(edit, values, _days(holidays))
            return onward(request, master, next_url(master, wizards.SCHEDULE))
    context = {"times": times, "rows": holidays, "has_turns": wizards.has_turns(master.campaign)}
    context |= {"length": length, **_deadlines(times, holidays)}
    return show(request, master, "setup/schedule.html", wizards.SCHEDULE, form=form, **context)


@part_of(wizards.SCHEDULE)
@require_POST
def deadlines(request: HttpRequest, master: Membership) -> HttpResponse:
    """What the schedule would give as it is typed. Nothing is saved."""
    return render(request, "setup/_deadlines.html", _deadlines(*_schedule_forms(request, master)))


@part_of(wizards.RULES)
def house_rules(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    form = EditForm(master, fingerprints.rules(campaign), **posted(request))
    rules = _rules_form(request, campaign)
    general = GeneralForm(campaign, **posted(request))
    if all_valid(form, rules, general):
        with shown_on(form):
            settings.save_rules(form.edit(rules, general), rules.rules(), general.cleaned_data)
            return onward(request, master, next_url(master, wizards.RULES))
    return show(
        request,
        master,
        "setup/house_rules.html",
        wizards.RULES,
        form=form,
        rules=rules,
        general=general,
        offered=limits_on_offer(campaign),
    )


@part_of(wizards.PEOPLE, before_start=True)
def people(request: HttpRequest, master: Membership) -> HttpResponse:
    form = OwnSideForm(master, **posted(request))
    if form.is_valid():
        with shown_on(form):
            side_actions.take_side(Edit(master), form.cleaned_data["side"])
            return onward(request, master, request.path)
    return show(
        request,
        master,
        "setup/people.html",
        wizards.PEOPLE,
        form=form,
        sides=_players_by_side(master),
    )


def _players_by_side(master: Membership) -> list[tuple[Side, list[Membership]]]:
    seats = list(master.campaign.seats.active())
    return [(side, [s for s in seats if s.side == side]) for side in master.campaign.sides.all()]


@part_of(wizards.START, before_start=True)
def start(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    if "automate" in request.POST:
        side_actions.automate_unmanned(Edit(master))
        return redirect(request.path)
    if request.method == "POST":
        starting.start(master)
        return redirect(campaign)
    findings = review.findings(campaign)
    return show(
        request,
        master,
        "setup/start.html",
        wizards.START,
        faults=[finding for finding in findings if finding.blocks],
        warnings=[finding for finding in findings if not finding.blocks],
        unmanned=review.unmanned(campaign),
        sides=_players_by_side(master),
        ruleset=ruleset_of(campaign),
        provinces=campaign.provinces.count(),
        first_deadline=wizards.has_turns(campaign) and orders_deadline(campaign, timezone.now()),
    )


@part_of(wizards.START, before_start=True)
def delete(request: HttpRequest, master: Membership) -> HttpResponse:
    return act_page(
        request,
        forms.Form(**posted(request)),
        partial(creating.delete, master),
        title=_("Delete the campaign"),
        about=master.campaign.name,
        explanation=_("Its map, lists, armies and invitations go with it. This cannot be undone."),
        button=_("Delete the campaign"),
        back="/",
    )
