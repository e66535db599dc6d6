from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.core.forms import SeenForm, fingerprint
from campaign.core.models import Membership, Side
from campaign.orders.commanding import commands_of


class CommandersForm(SeenForm):
    """A choice of player for each army or squad of a side."""

    def __init__(self, side: Side, **posted: Any) -> None:
        super().__init__(**posted)
        self.players = {seat.key: seat for seat in side.seats.active()}
        keys = {seat.pk: key for key, seat in self.players.items()}
        choices = [("", _("Any player of its side"))]
        choices += [(key, str(seat)) for key, seat in self.players.items()]
        # A scenario's key may be any text, so it does not name a field.
        self.troops = {f"to-{fingerprint(each.key)[:12]}": each for each in commands_of(side)}
        for name, command in self.troops.items():
            self.fields[name] = forms.ChoiceField(
                label=command.name, choices=choices, required=False
            )
            self.initial[name] = keys.get(command.commander or 0, "")
        self.watch(side, lambda side: [(each.key, each.commander) for each in commands_of(side)])

    def wanted(self) -> dict[str, Membership | None]:
        chosen = self.cleaned_data
        return {each.key: self.players.get(chosen[name]) for name, each in self.troops.items()}
