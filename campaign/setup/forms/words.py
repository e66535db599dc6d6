from typing import Any

from django import forms

from campaign.core.forms import LineField
from campaign.map.models import OwnWords
from campaign.map.models.land import TERRAINS
from campaign.rules.words import LONGEST_NOTE, WordsEntry


class WordsForm(forms.ModelForm[OwnWords]):
    class Meta:
        model = OwnWords
        fields = ["game", "briefing", "club_rules"]
        field_classes = {"game": LineField}
        widgets = {
            "briefing": forms.Textarea({"rows": 6}),
            "club_rules": forms.Textarea({"rows": 6}),
        }

    def __init__(self, words: OwnWords, **kwargs: Any) -> None:
        super().__init__(instance=words, **kwargs)
        for terrain, label in TERRAINS:
            self.fields[terrain] = forms.CharField(
                label=label,
                initial=words.terrains.get(terrain, ""),
                max_length=LONGEST_NOTE,
                required=False,
                widget=forms.Textarea({"rows": 2}),
            )

    def terrain_fields(self) -> list[forms.BoundField]:
        return [self[terrain] for terrain, _label in TERRAINS]

    def has_terrains(self) -> bool:
        return any(field.value() for field in self.terrain_fields())

    def entry(self) -> WordsEntry:
        typed = self.cleaned_data
        terrains = {terrain: typed[terrain] for terrain, _label in TERRAINS if typed[terrain]}
        own = {name: typed[name] for name in self.Meta.fields}
        return WordsEntry.model_validate(own | {"terrains": terrains})
