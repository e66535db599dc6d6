"""The forms that generate a map or read one from a file."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import offer
from campaign.core.sides import MOST_SIDES
from campaign.readers import limits
from campaign.readers.maps.generator import MIN_SIZE
from campaign.readers.maps.projection import Coordinates
from campaign.readers.text import ENCODINGS
from campaign.setup.actions.sides import LEAST_SIDES
from campaign.setup.forms.base import Upload
from campaign.setup.models import Job
from campaign.setup.picture import SUFFIXES
from campaign.ui.widgets import Segmented


class GenerateForm(forms.Form):
    size = forms.IntegerField(
        label=_("Provinces"),
        min_value=MIN_SIZE,
        max_value=limits.MAP_PROVINCES,
        help_text=_("From 10 to 2,000. About twelve for each side makes a good war."),
    )
    seed = forms.CharField(
        label=_("Seed"),
        max_length=40,
        required=False,
        help_text=_("The same seed and size give the same land. Leave it empty for a new one."),
    )
    language = forms.ChoiceField(
        label=_("Language of the names"), choices=settings.LANGUAGES, widget=Segmented
    )
    hexes = forms.BooleanField(label=_("Make the provinces hexes"), required=False)


class PictureForm(forms.Form):
    file = Upload(limits.PICTURE_BYTES, ",".join(SUFFIXES), label=_("File"))
    provinces = forms.IntegerField(
        label=_("About how many provinces"),
        min_value=2,
        max_value=limits.MAP_PROVINCES,
        initial=24,
        help_text=_("This only sets the size of the markers."),
    )


class ShapesForm(forms.Form):
    file = Upload(limits.MAP_BYTES, ".json,.geojson,.topojson", label=_("File"))


class GeoJsonForm(ShapesForm):
    encoding = forms.ChoiceField(
        label=_("Encoding"), required=False, choices=[("", _("Automatic")), *ENCODINGS.items()]
    )


class ChoicesForm(forms.Form):
    """What to take from an inspected file. The answers become the job's options."""

    template: str
    job = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, job: Job, **kwargs: Any) -> None:
        super().__init__(initial={"job": job.key, **job.options}, **kwargs)
        self.found = job.result
        self.encoding = job.options.get("encoding")

    def options(self) -> dict[str, Any]:
        answers = {name: value for name, value in self.cleaned_data.items() if name != "job"}
        return answers | {"encoding": self.encoding}


class FeaturesForm(ChoicesForm):
    template = "setup/_features.html"

    name_property = forms.ChoiceField(label=_("Take the names from"), required=False)
    merge = forms.BooleanField(
        label=_("Make one province of shapes with the same name"), required=False
    )
    coordinates = forms.ChoiceField(
        label=_("The coordinates are"),
        required=False,
        choices=[
            (Coordinates.DEGREES.value, _("Longitudes and latitudes")),
            (Coordinates.PLANE.value, _("On a plane, counted from the bottom")),
            (Coordinates.PIXELS.value, _("Pixels, counted from the top")),
        ],
        help_text=_("Choose pixels for a map traced from a picture, or it will be upside down."),
    )
    # The boxes are gathered into one field, since a request may hold only 1,000.
    keep = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, job: Job, **kwargs: Any) -> None:
        super().__init__(job, **kwargs)
        offer(
            self.fields["name_property"],
            [
                (name, f"{name}: {', '.join(samples)}"[:70])
                for name, samples in self.found["candidates"]
            ],
        )
        self.numbers = [number for number, _name in self.found["features"]]
        self.initial.setdefault("name_property", self.found["name_property"])
        self.initial.setdefault("coordinates", self.found.get("coordinates"))
        spare = set(self.found.get("spare", ()))
        usual = [number for number in self.numbers if number not in spare]
        self.initial["keep"] = " ".join(map(str, job.options.get("keep", usual)))

    def clean_keep(self) -> list[int]:
        ticked = set(self.cleaned_data["keep"].split())
        keep = [number for number in self.numbers if str(number) in ticked]
        if not keep:
            raise ValidationError(gettext("Choose at least one feature to keep."))
        return keep


class StatesForm(ChoicesForm):
    template = "setup/_states.html"

    states = forms.MultipleChoiceField(
        label=_("States to play as sides"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "They take the place of the campaign's sides, and other states' land is free. "
            "Tick none to keep your sides and give them fair starts."
        ),
    )

    def __init__(self, job: Job, **kwargs: Any) -> None:
        super().__init__(job, **kwargs)
        offer(
            self.fields["states"],
            [(key, _state(name, land)) for key, name, land in self.found["states"]],
        )

    def clean_states(self) -> list[str]:
        states = list(dict.fromkeys(self.cleaned_data["states"]))
        if states and not LEAST_SIDES <= len(states) <= MOST_SIDES:
            text = gettext("Tick from %(least)s to %(most)s states, or none.")
            raise ValidationError(text % {"least": LEAST_SIDES, "most": MOST_SIDES})
        return states


def _state(name: str, count: int) -> str:
    text = ngettext("%(name)s: %(count)s province", "%(name)s: %(count)s provinces", count)
    return text % {"name": name, "count": count}


CHOICES: dict[str, type[FeaturesForm | StatesForm]] = {
    "geojson": FeaturesForm,
    "azgaar": StatesForm,
}
