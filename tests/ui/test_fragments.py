from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.utils import timezone, translation
from django.utils.safestring import mark_safe

from campaign.core.models import Side

MOMENT = datetime(2026, 3, 6, 15, tzinfo=UTC)


@dataclass(frozen=True)
class Row:
    parts: tuple


def fragment(body):
    template = Template("{% load i18n ui %}{% fragment value=value %}" + body + "{% endfragment %}")
    return lambda value, **others: template.render(Context({"value": value, **others}))


def test_a_piece_is_drawn_once_for_equal_values(monkeypatch):
    drawings = count()
    monkeypatch.setattr(Row, "drawing", lambda self: next(drawings), raising=False)
    render = fragment("{{ value.parts.0 }}{{ value.drawing }}")
    assert [render(Row((text,))) for text in "aba"] == ["a0", "b1", "a0"]


def test_a_piece_sees_nothing_that_it_is_not_kept_under():
    assert fragment("{{ value }}{{ secret }}")("<b>", secret="seed") == "&lt;b&gt;"


def test_each_language_zone_and_year_has_its_own(time_machine):
    render = fragment("{{ value|when_text }}")
    time_machine.move_to(MOMENT)
    assert render(MOMENT) == "Fri, 6 Mar, 15:00 UTC"
    with translation.override("ru"):
        assert "мар" in render(MOMENT)
    with timezone.override("Europe/Moscow"):
        assert render(MOMENT) == "Fri, 6 Mar, 18:00 MSK"
    time_machine.move_to(MOMENT.replace(year=2027))
    assert "2026" in render(MOMENT)


@pytest.mark.parametrize("value", [Side(pk=1), Row((Side(pk=1),)), mark_safe("<b>"), ["list"]])
def test_what_could_change_under_its_key_is_refused(value):
    with pytest.raises(TypeError):
        fragment("{{ value }}")(value)


def test_values_must_be_named():
    with pytest.raises(TemplateSyntaxError):
        Template("{% load ui %}{% fragment value %}{% endfragment %}")
