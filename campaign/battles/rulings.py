"""What a turn's report adds to its events: the masters' reasons, and amendments made since."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.battles.kinds import full_title, kind_of
from campaign.battles.models import Battle
from campaign.battles.news import correction_text
from campaign.core.models import MASTERS, Turn
from campaign.core.rulesets import Line
from campaign.rules.events import Event


def rulings_in(turn: Turn, audience: str, aftermath: Sequence[Event]) -> list[Line]:
    """A line for each battle that a master had a hand in, of those that the audience knows."""
    ruled = (
        Q(is_amended=True)
        | ~Q(verdict_reason="")
        | Q(parties__corrected_by__isnull=False, parties__correction_reason__gt="")
    )
    lines = []
    for battle in turn.battles.counted().filter(ruled).distinct().with_parties():
        is_told = battle.is_amended and kind_of(battle).is_told_in(battle, aftermath)
        if is_told or _concerns(battle, audience):
            lines.append(ruling_line(battle, audience))
    return lines


def _concerns(battle: Battle, audience: str) -> bool:
    return audience in (MASTERS, *(party.key for party in battle.parties.all()))


def ruling_line(battle: Battle, audience: str) -> Line:
    """The result as it stands. Only the battle's sides and the masters read the reasons."""
    if battle.is_amended:
        text = _(
            "%(battle)s was amended after this report was written, and now stands so: %(result)s."
        )
        rule = _("The position was adjusted in the turn when the amendment was applied.")
    else:
        text = _("%(battle)s, by a master's ruling: %(result)s.")
        rule = _("A master may correct a report, or give a verdict in its place.")
    words = [
        text % {"battle": full_title(battle), "result": kind_of(battle).assess(battle).summary}
    ]
    if _concerns(battle, audience):
        if battle.verdict_reason:
            words.append(_("The masters' reason: %(reason)s") % {"reason": battle.verdict_reason})
        if not battle.is_amended:
            words += filter(None, map(correction_text, battle.parties.all()))
    return Line(text=" ".join(words), icon="gavel", rule=_("Ruling"), rule_text=rule)
