"""The gazette as an Atom feed."""

import re

from django.template.loader import render_to_string
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import get_language

from accounts.links import absolute
from campaign.gazette.editions import editions_of
from campaign.gazette.issues import issues_of
from campaign.gazette.readers import Reader

ISSUES = 10
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _clean(text: str) -> str:
    return _NOT_XML.sub("", text)


def feed_of(reader: Reader) -> Atom1Feed:
    campaign, site = reader.campaign, absolute("")
    feed = Atom1Feed(
        title=_clean(campaign.name),
        link=site + reader.url("front"),
        description="",
        author_name=_clean(campaign.name),
        feed_url=site + reader.url("feed"),
        language=get_language(),
    )
    for edition in reversed(editions_of(reader, issues_of(campaign)[-ISSUES:])):
        issue, link = edition.issue, site + edition.url
        body = render_to_string("gazette/_feed_entry.html", {"edition": edition, "site": site})
        feed.add_item(
            title=_clean(f"{issue}: {edition.headline}"),
            link=link,
            description=_clean(body),
            # A turn that is played again makes a new entry.
            unique_id=f"{link}#{issue.turn.key}" if issue.turn else link,
            pubdate=issue.out_at,
            updateddate=issue.out_at,
        )
    return feed
