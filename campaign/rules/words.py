"""A master's own words in a scenario. Pages show them, and no rule reads them."""

from typing import Annotated

from pydantic import Field

from campaign.rules.schema import Model, Text
from campaign.rules.terrain import Terrain

LONGEST_GAME = 120
LONGEST_BRIEFING = 8_000
LONGEST_CLUB_RULES = 40_000
LONGEST_NOTE = 4_000

Note = Annotated[Text, Field(max_length=LONGEST_NOTE)]


class WordsEntry(Model):
    game: Annotated[Text, Field(max_length=LONGEST_GAME)] = ""
    briefing: Annotated[Text, Field(max_length=LONGEST_BRIEFING)] = ""
    club_rules: Annotated[Text, Field(max_length=LONGEST_CLUB_RULES)] = ""
    terrains: dict[Terrain, Note] = {}
