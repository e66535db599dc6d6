"""What the history's pages need of the grid: figures for charts, and amendments in words."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.rulesets import Change, Figures, SlotWording
from campaign.grid.cells import cell_name
from campaign.grid.wording.names import Names, rank_name
from campaign.rules.adjusting import Adjustment
from campaign.ui.numbers import signed


def figures_of(view: Mapping[str, Any]) -> Figures:
    state = view["state"]
    forts, fighters = dict.fromkeys(state["sides"], 0), dict.fromkeys(state["sides"], 0)
    for fort in state["forts"].values():
        if fort["owner"] in forts:
            forts[fort["owner"]] += 1
    for squad in state["squads"].values():
        leaders = bool(squad["rank"]) + squad["standard"]
        fighters[squad["side"]] += leaders + len(squad["soldiers"]) + squad["virtual"]
    return {"forts": forts if state["forts"] else {}, "fighters": fighters}


def changes_in_words(names: Names, adjustments: Iterable[Adjustment]) -> list[Change]:
    wording: SlotWording = {
        "squad": names.squad,
        "fort": names.fort,
        "side": lambda key: names.side(key) if key else _("nobody"),
        "cell": cell_name,
        "signed": signed,
        "soldiers": lambda soldiers: ", ".join(str(one.hits) for one in soldiers) or "—",
        "rank": rank_name,
        "wins": str,
        "standard": lambda has_one: _("yes") if has_one else _("no"),
    }
    return [Change.of(adjustment, wording) for adjustment in adjustments]
