"""The pages and pictures that members and outsiders both get, each through his own `Reader`."""

from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.links import absolute
from campaign.battles import attachments
from campaign.gazette import editions, issues
from campaign.gazette.models import Issue
from campaign.gazette.pictures import poster_of
from campaign.gazette.readers import Reader
from campaign.gazette.standings import standings_of


def frame_of(reader: Reader) -> dict[str, Any]:
    """What `gazette/page.html` needs."""
    campaign = reader.campaign
    return {
        "campaign": campaign,
        "is_outside": reader.is_outside,
        "site": absolute(""),
        "description": reader.quote(campaign.description),
        "how_to_join": reader.quote(campaign.how_to_join),
    }


def find_issue(reader: Reader, number: int | None) -> Issue | None:
    """An issue that is out. None, for no number, stands for the present."""
    if number is None:
        return None
    for issue in issues.issues_of(reader.campaign):
        if issue.number == number:
            return issue
    raise Http404


def issue_page(request: HttpRequest, reader: Reader, number: int | None) -> HttpResponse:
    """With no number, the newest issue beside how things stand today."""
    campaign = reader.campaign
    out = issues.issues_of(campaign)
    issue = find_issue(reader, number) or (out[-1] if out else None)
    is_newest = issue is None or issue.number == out[-1].number
    coming = issues.upcoming(campaign, out)
    context = frame_of(reader) | {
        "back_issues": [(each, reader.url("issue", each.number)) for each in reversed(out)],
        "coming": coming,
    }
    if issue is not None:
        context["edition"] = editions.editions_of(reader, [issue])[0]
        context["events"] = editions.news_in(reader, issue)
        if not reader.is_outside:
            context["text"] = editions.as_text(issue, is_newest=is_newest)
    if reader.has_map:
        shown = None if is_newest and campaign.turn is None else issue
        context["map_url"] = reader.url("map", shown.number) if shown else reader.url("latest_map")
        context["map_caption"] = editions.map_caption(reader, issue.number if issue else 0)
    if not (campaign.is_in_setup or reader.is_shut_out):
        context["standings"] = standings = standings_of(reader, None if is_newest else issue)
        context["fronts"] = reader.ruleset.fronts(campaign) if is_newest else ()
        # Under full fog the map is the same in every issue, so it does not lead.
        context["is_map_bare"] = reader.last_unfogged < 0 and standings.lacks_scores
    if is_newest:
        context["deadline"] = editions.next_deadline(campaign)
    if is_newest and coming:  # battles of no turn are news at once
        context["since"] = editions.editions_of(reader, [coming])[0].tellings[::-1]
    return render(request, "gazette/issue.html", context)


def story_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    """An ended campaign from first to last."""
    campaign = reader.campaign
    chapters = editions.editions_of(reader, issues.issues_of(campaign))
    context = frame_of(reader) | {
        "chapters": chapters,
        "edition": chapters[-1],
        "ending": editions.ending_of(campaign),
        "standings": standings_of(reader),
        "fronts": reader.ruleset.fronts(campaign),
    }
    return render(request, "gazette/story.html", context)


def map_file(reader: Reader, number: int | None) -> HttpResponse:
    if not reader.has_map:
        raise Http404
    drawing = poster_of(reader, find_issue(reader, number))
    return HttpResponse(drawing, content_type="image/svg+xml")


def photograph_file(reader: Reader, key: str) -> FileResponse:
    found = get_object_or_404(attachments.photographs(reader.campaign), key=key)
    battle = get_object_or_404(reader.battles().with_parties(), pk=found.party.battle_id)
    if not (reader.reads_stories(battle) and reader.may_show(found)):
        raise Http404
    return attachments.send(found)
