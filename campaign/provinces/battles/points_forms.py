from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.battles.kinds import DataForm
from campaign.battles.models import Party
from campaign.core.forms import SeenForm
from campaign.provinces.battles import wording
from campaign.provinces.battles.forms import after_draw_field, refuge_field
from campaign.provinces.battles.points_records import GameReport, Retreat, briefing_of, retreat_of
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.house_rules import FORM_MOST


class GameForm(DataForm):
    """The result in one tap. Its choices run in the battle's own order, whoever reports."""

    template_name = "provinces/_game_form.html"

    def __init__(self, party: Party, draft: GameReport | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.parties = first, second = list(party.battle.parties.all())
        self.verdicts = {
            "victory0": rules.Verdict(rules.Result.VICTORY, first.key),
            "victory1": rules.Verdict(rules.Result.VICTORY, second.key),
            "draw": rules.Verdict(rules.Result.DRAW),
            "rout0": rules.Verdict(rules.Result.ROUT, first.key),
            "rout1": rules.Verdict(rules.Result.ROUT, second.key),
        }
        names: dict[str | None, str] = {each.key: str(each) for each in self.parties}
        self.fields["result"] = forms.ChoiceField(
            label=_("Result"),
            choices=[
                (key, wording.result_text(verdict.result, names.get(verdict.winner, "")))
                for key, verdict in self.verdicts.items()
            ],
            initial=next((k for k, v in self.verdicts.items() if draft and draft.verdict == v), ""),
            widget=forms.RadioSelect,
        )
        for index, each in enumerate(self.parties):
            self.fields[f"score{index}"] = forms.IntegerField(
                label=str(each),
                min_value=-FORM_MOST,
                max_value=FORM_MOST,
                required=False,
                initial=draft.scores.get(each.key) if draft else None,
            )

    def scores(self) -> list[forms.BoundField]:
        return [self["score0"], self["score1"]]

    def has_scores(self) -> bool:
        return any(field.value() not in (None, "") for field in self.scores())

    def clean(self) -> None:
        missing = [f.name for f in self.scores() if self.cleaned_data.get(f.name, 0) is None]
        if len(missing) == 1:
            self.add_error(missing[0], _("Give both scores, or neither."))

    def value(self) -> Any:
        typed = self.cleaned_data
        scores = {party.key: typed[f"score{index}"] for index, party in enumerate(self.parties)}
        given = {} if None in scores.values() else scores
        return codec.dump(GameReport(self.verdicts[typed["result"]], given))


class RetreatForm(SeenForm):
    """Asks only what the party has a choice about, which may be nothing."""

    def __init__(self, party: Party, **kwargs: Any) -> None:
        super().__init__(auto_id="retreat-%s", **kwargs)
        briefing, chosen = briefing_of(party), retreat_of(party)
        if briefing.refuges and not briefing.leaves_after_draw:
            self.fields["after_draw"] = after_draw_field(withdraws=chosen.withdraw)
        if len(briefing.refuges) > 1:
            self.fields["refuge"] = refuge_field(party, briefing.refuges, chosen.refuge)
        self.watch(party, retreat_of)

    def retreat(self) -> Retreat:
        typed = self.cleaned_data
        withdraws = typed.get("after_draw") == "withdraw"
        return Retreat(withdraw=withdraws, refuge=typed.get("refuge") or None)
