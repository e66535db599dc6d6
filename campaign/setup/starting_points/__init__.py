"""The named ways to begin a campaign. Each is a YAML file in this folder; its name is its key."""

from datetime import date, timedelta
from functools import cache
from importlib.resources import files
from typing import Any

import yaml
from django.utils.translation import gettext
from pydantic import BaseModel, ConfigDict, Field

from campaign.rules.terrain import Terrain


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Scores(_Part):
    """What provinces are worth, where that is not 1. Terrain counts only in land that starts free,
    so that the sides start level."""

    capital: int = 1
    terrains: dict[Terrain, int] = {}


class StartingPoint(_Part):
    key: str
    order: int
    # `manage.py messages` puts these two in the catalogue.
    english_name: str = Field(alias="name")
    english_summary: str = Field(alias="summary")
    ruleset: str
    sides: int | None = None
    map: dict[str, int | bool] = {}  # the generator's options
    scores: Scores | None = None
    rules: dict[str, Any] = {}
    # House rules that are dates, as so many days after the campaign is made.
    days_ahead: dict[str, int] = {}
    settings: dict[str, Any] = {}  # fields of `Campaign`

    @property
    def name(self) -> str:
        return gettext(self.english_name)

    @property
    def summary(self) -> str:
        return gettext(self.english_summary)

    @property
    def picture(self) -> str:
        return f"setup/starting_points/{self.key}.webp"

    def rules_on(self, day: date) -> dict[str, Any]:
        """The house rules that it gives a campaign made on this day."""
        return self.rules | {rule: day + timedelta(days) for rule, days in self.days_ahead.items()}


@cache
def by_key() -> dict[str, StartingPoint]:
    """All of them, in the order in which they are offered."""
    found = [
        StartingPoint(key=file.name.removesuffix(".yaml"), **yaml.safe_load(file.read_bytes()))
        for file in files(__name__).iterdir()
        if file.name.endswith(".yaml")
    ]
    return {start.key: start for start in sorted(found, key=lambda start: start.order)}
