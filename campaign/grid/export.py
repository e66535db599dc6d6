"""What an export may hold of a grid."""

from typing import Literal

from campaign.core.rulesets import Amount, ExportRules
from campaign.grid.storage import ORDER
from campaign.rules import grid
from campaign.rules.events import Events
from campaign.rules.grid.schema import MAX_SIZE

Verdict = dict[Literal["winner"], str | None]

EXPORT = ExportRules(
    shapes={
        "battles.battle.verdict": Verdict,
        "battles.party.briefing": grid.State,
        "battles.party.proposal": Verdict,
        "battles.party.report": grid.GridReport,
        "grid.board.battles": list[grid.Battle],
        "grid.board.blocked": list[grid.Cell],
        "grid.board.terrain": dict[str, list[grid.Cell]],
        "grid.fort.sieges": dict[str, Amount],
        "grid.grant.events": Events,
    },
    lines={ORDER: grid.Order},
    ceilings={"width": MAX_SIZE, "height": MAX_SIZE},  # the site draws every cell
    left_out={"grid.card": "a link that signs somebody in"},
)
