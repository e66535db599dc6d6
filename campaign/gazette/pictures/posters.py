from campaign.core import heraldry
from campaign.core.knowledge import view_at
from campaign.core.models import Campaign
from campaign.gazette.editions import map_caption
from campaign.gazette.models import Issue
from campaign.gazette.readers import Reader
from campaign.map.drawing import svg

MOST_SHIELDS = 8


def poster_of(reader: Reader, issue: Issue | None) -> str:
    """An issue's map as an SVG file, or with None the newest. Empty if the reader has none."""
    campaign, ruleset = reader.campaign, reader.ruleset
    if not reader.has_map:
        return ""
    if campaign.turn is None:
        view = issue.snapshot if issue else ruleset.snapshot(campaign)
        caption = str(issue or "")
    else:
        number = issue.number if issue else reader.played
        view, caption = view_at(campaign, *reader.map_after(number)), map_caption(reader, number)
    return ruleset.poster(campaign, view, " · ".join(filter(None, [campaign.name, caption])))


def preview_of(reader: Reader, issue: Issue | None) -> str:
    return poster_of(reader, issue) or _title_card(reader.campaign)


def _title_card(campaign: Campaign) -> str:
    """The campaign's name over its sides' shields."""
    sides = list(campaign.sides.all()[:MOST_SHIELDS])
    left = 600 - 65 * len(sides)
    shields = "".join(
        f'<g transform="translate({left + 130 * n + 9} 340)scale(3.5)">'
        f"{heraldry.shield(side.colour, side.emblem)}</g>"
        for n, side in enumerate(sides)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="630">'
        f'<rect width="1200" height="630" fill="{svg.PAPER}"/><rect x="24" y="24" width="1152" '
        f'height="582" fill="none" stroke="{heraldry.INK}" stroke-width="4"/>'
        f'<text x="600" y="260" text-anchor="middle" font-family="{svg.SERIF}" font-weight="700" '
        f'font-size="{svg.fitting(campaign.name, 1080, 96)}" fill="{heraldry.INK}">'
        f"{svg.escape(campaign.name)}</text>{shields}</svg>"
    )
