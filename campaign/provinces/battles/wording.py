"""Results and the result table in words, for battles' pages and for turn reports."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.rules import provinces as rules


def battle_title(kind: str, place: str) -> str:
    titles = {
        rules.EncounterKind.ATTACK: _("Attack on %(place)s"),
        rules.EncounterKind.MEETING: _("Meeting engagement in %(place)s"),
        rules.EncounterKind.AMBUSH: _("Ambush in %(place)s"),
    }
    return titles[rules.EncounterKind(kind)] % {"place": place}


def result_name(result: rules.Result) -> str:
    return {
        rules.Result.DRAW: pgettext("result", "Draw"),
        rules.Result.VICTORY: pgettext("result", "Victory"),
        rules.Result.ROUT: pgettext("result", "Rout"),
    }[result]


def result_text(result: rules.Result | None, winner: str) -> str:
    """`winner` is a party's name."""
    if result is None:
        return _("The masters decide the result")
    if result == rules.Result.DRAW:
        return result_name(result)
    text = (
        _("Victory for %(winner)s") if result == rules.Result.VICTORY else _("Rout: %(winner)s won")
    )
    return text % {"winner": winner}


def column_text(table: tuple[rules.Column, ...], index: int) -> str:
    above, up_to = (table[index - 1].up_to if index else None), table[index].up_to
    if up_to is None:
        return _("over %(value)s") % {"value": above} if above is not None else _("any value")
    return _("up to %(value)s") % {"value": up_to} if above is None else f"{above + 1}–{up_to}"


def cells_of(column: rules.Column) -> dict[rules.Result, str]:
    """The differences in losses that give each result; none where the masters decide."""
    if column.draw is None or column.victory is None:
        return {}
    victory = f"{column.draw + 1}–{column.victory}" if column.victory > column.draw else "—"
    return {
        rules.Result.DRAW: f"0–{column.draw}",
        rules.Result.VICTORY: victory,
        rules.Result.ROUT: f"{column.victory + 1}+",
    }
