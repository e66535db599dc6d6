from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.core.forms import SeenForm
from campaign.core.models import Campaign, Side


def teams_of(campaign: Campaign) -> dict[int, int]:
    """The number of each side's team, by the side's id. Fixed pacts make the teams."""
    numbers: dict[int, int] = {}
    for first, second in campaign.pacts.filter(is_fixed=True).values_list("first", "second"):
        number = numbers.get(first) or numbers.get(second) or len(set(numbers.values())) + 1
        numbers[first] = numbers[second] = number
    return numbers


class TeamsForm(SeenForm):
    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.sides = {f"team-{side.key}": side for side in campaign.sides.all()}
        teams = teams_of(campaign)
        most = max([len(self.sides) // 2, *teams.values()])
        choices = [
            ("", _("On its own")),
            *((n, _("Team %(number)s") % {"number": n}) for n in range(1, most + 1)),
        ]
        for name, side in self.sides.items():
            self.fields[name] = forms.ChoiceField(
                label=side.name, choices=choices, required=False, initial=teams.get(side.pk)
            )
        self.watch(campaign, lambda now: (teams_of(now), [side.pk for side in now.sides.all()]))

    def teams(self) -> list[list[Side]]:
        teams: dict[str, list[Side]] = {}
        for name, side in self.sides.items():
            if number := self.cleaned_data[name]:
                teams.setdefault(number, []).append(side)
        return [teams[number] for number in sorted(teams, key=int)]
