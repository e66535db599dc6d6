"""An issue as one reader gets it: for a page, the feed or the club's chat."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.links import absolute
from campaign.core.models import PUBLIC, Campaign
from campaign.gazette import issues as finding
from campaign.gazette.models import Issue
from campaign.gazette.readers import Reader
from campaign.gazette.standings import Row, standings_of
from campaign.gazette.tellings import Telling, news_order, tell
from campaign.turns.news import ending_text
from campaign.turns.reports import deadline_text, sections_of, shortened
from campaign.ui.times import when_text

MOST_LINES = 12


@dataclass(frozen=True, kw_only=True)
class Edition:
    issue: Issue
    headline: str
    words: str
    tellings: Sequence[Telling]
    url: str
    map_url: str
    map_caption: str
    preview_url: str

    @property
    def summary(self) -> str:
        return self.words or "; ".join(telling.sentence for telling in self.tellings[:4])


def editions_of(reader: Reader, issues: Sequence[Issue]) -> list[Edition]:
    """Takes a run of issues, the oldest first, in the same few queries however long it is."""
    if not issues:
        return []
    span = finding.battles_after(issues[0]) & finding.battles_up_to(issues[-1])
    battles = sorted(reader.battles().filter(span).with_parties(), key=news_order)
    told = list(zip(battles, tell(reader, battles), strict=True))
    return [
        _edition(reader, issue, [each for battle, each in told if finding.covers(issue, battle)])
        for issue in issues
    ]


def _edition(reader: Reader, issue: Issue, tellings: Sequence[Telling]) -> Edition:
    return Edition(
        issue=issue,
        headline=reader.quote(issue.headline) or _headline(reader, issue, tellings),
        words=reader.quote(issue.words),
        tellings=tellings,
        url=reader.url("issue", issue.number),
        map_url=reader.url("map", issue.number) if reader.has_map else "",
        map_caption=map_caption(reader, issue.number),
        preview_url=reader.campaign.url("gazette:public_preview", issue.number),
    )


def is_final(issue: Issue) -> bool:
    end, turn = issue.campaign.ended_at, issue.campaign.turn
    if end is None or issue.out_at is None:
        return False
    return issue.number == turn.number if turn else issue.out_at >= end


def ending_of(campaign: Campaign) -> str:
    return ending_text(campaign).rstrip(".")


def _headline(reader: Reader, issue: Issue, tellings: Sequence[Telling]) -> str:
    if is_final(issue):
        return ending_of(reader.campaign)
    if tellings:
        # A turn's best result stands first, and a series' latest stands last.
        of_the_war = [each for each in tellings if not each.is_friendly] or tellings
        return of_the_war[0 if of_the_war[0].turn else -1].sentence
    if not reader.knows_all_results:
        return _("The fog of war keeps its secrets")
    return _("A lull in the fighting")


def map_caption(reader: Reader, number: int) -> str:
    if reader.campaign.turn is None or not reader.has_map:
        return ""
    shown, audience = reader.map_after(number)
    if audience == PUBLIC and reader.has_fog:
        return _("Only what everyone knows")
    if shown == 0:
        return _("The opening position")
    return _("After turn %(number)s") % {"number": shown}


def news_in(reader: Reader, issue: Issue) -> list[str]:
    """The turn's events, as far as the reader knows them."""
    if issue.turn is None or reader.is_shut_out:
        return []
    sections = sections_of(issue.turn, reader.audience)
    return [reader.quote(line.text) for _name, lines in sections for line in lines]


def next_deadline(campaign: Campaign) -> str:
    if campaign.turn is not None or not campaign.is_running:
        return deadline_text(campaign)
    awaited = campaign.battles.open().filter(is_overdue=False, due_at__isnull=False)
    due = awaited.order_by("due_at").values_list("due_at", flat=True).first()
    return _("The next battle report is due by %(time)s.") % {"time": when_text(due)} if due else ""


def path_for_outsiders(campaign: Campaign, route: str, *args: object) -> str:
    """The public page's if there is one, or else the members', which asks its reader to sign in."""
    return Reader(campaign, is_outside=campaign.has_public_page).url(route, *args)


def bulletin_of(reader: Reader, issue: Issue, *, is_newest: bool = True) -> tuple[str, list[str]]:
    """A heading and plain lines, for the club's chat."""
    [edition] = editions_of(reader, [issue])
    results = [
        f"{each.line} ({each.line_up})" if each.line_up else each.line for each in edition.tellings
    ]
    news = results or news_in(reader, issue)
    lines = [edition.words, *shortened([f"• {line}" for line in news], MOST_LINES)]
    if reader.knows_all_results:
        sides = standings_of(reader, None if is_newest else issue).sides
        lines += [_("Standings (wins–draws–losses):"), *map(_row_text, sides)]
    if is_newest:
        lines.append(next_deadline(issue.campaign))
    return f"{issue}: {edition.headline}", list(filter(None, lines))


def _row_text(row: Row) -> str:
    record = f"{row.record.wins}–{row.record.draws}–{row.record.losses}"
    if row.place is None:
        return f"{row.name}: {record}"
    text = _("%(place)s. %(side)s: %(record)s, score %(score)s")
    return text % {"place": row.place, "side": row.name, "record": record, "score": row.score}


def as_text(issue: Issue, *, is_newest: bool) -> str:
    """For a member to paste: what every member knows, without the names kept from the public."""
    reader = Reader(issue.campaign, is_outside=True)
    reader.is_shut_out = False
    heading, lines = bulletin_of(reader, issue, is_newest=is_newest)
    link = absolute(path_for_outsiders(issue.campaign, "issue", issue.number))
    return "\n".join([issue.campaign.name, heading, *lines, link])
