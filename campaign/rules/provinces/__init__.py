"""The province war. Its interface is these names, and the modules `events` and `scenario`."""

from campaign.rules.events import NEUTRAL
from campaign.rules.provinces.adjusting import adjust, fit
from campaign.rules.provinces.bonuses import with_bonuses
from campaign.rules.provinces.bots import bot_accepts, bot_orders
from campaign.rules.provinces.briefing import (
    Briefing,
    PointsBriefing,
    brief,
    brief_in_points,
    check_half,
)
from campaign.rules.provinces.checks import MOST_FIGURES, SCOUTS_LEAST, SCOUTS_MOST
from campaign.rules.provinces.dice_battle import (
    is_outnumbered,
    roll_half,
    roll_report,
    roll_verdict,
    suggest_verdict,
)
from campaign.rules.provinces.forces import POINTS, army_value
from campaign.rules.provinces.house_rules import STANDARD_TABLE, Attrition, Column, Rules, UnitKind
from campaign.rules.provinces.judging import Judgement, judge, losses_of
from campaign.rules.provinces.orders import (
    HOLD,
    Gift,
    Order,
    OrderKind,
    Orders,
    Purchase,
    Recruit,
    Shift,
    Transfer,
)
from campaign.rules.provinces.outcome import Ending, ending, leaders, sides_out
from campaign.rules.provinces.pacts import Dealings, Denunciation, Signing
from campaign.rules.provinces.planning import Option, Plan, plan
from campaign.rules.provinces.refuges import legal_refuges
from campaign.rules.provinces.relations import Pact, PactKind, pair
from campaign.rules.provinces.reports import (
    BATTLE_TURNS,
    End,
    Half,
    ProvinceReport,
    RegimentReport,
    Result,
    Verdict,
    check_regiment,
    check_verdict,
)
from campaign.rules.provinces.score import scores
from campaign.rules.provinces.scouting import commit_ambush
from campaign.rules.provinces.state import (
    Army,
    Battle,
    Bonus,
    ClosedTurn,
    Detachment,
    EncounterKind,
    Invasion,
    Memory,
    Regiment,
    ScoutReport,
    Side,
    Sighting,
    State,
    Troop,
    TurnInProgress,
    new_key,
)
from campaign.rules.provinces.turn import close, move
from campaign.rules.provinces.views import (
    View,
    master_view,
    public_view,
    side_view,
    side_views,
)
from campaign.rules.provinces.world import Province, Race, Unit, World, join_borders

__all__ = [
    "BATTLE_TURNS",
    "HOLD",
    "MOST_FIGURES",
    "NEUTRAL",
    "POINTS",
    "SCOUTS_LEAST",
    "SCOUTS_MOST",
    "STANDARD_TABLE",
    "Army",
    "Attrition",
    "Battle",
    "Bonus",
    "Briefing",
    "ClosedTurn",
    "Column",
    "Dealings",
    "Denunciation",
    "Detachment",
    "EncounterKind",
    "End",
    "Ending",
    "Gift",
    "Half",
    "Invasion",
    "Judgement",
    "Memory",
    "Option",
    "Order",
    "OrderKind",
    "Orders",
    "Pact",
    "PactKind",
    "Plan",
    "PointsBriefing",
    "Province",
    "ProvinceReport",
    "Purchase",
    "Race",
    "Recruit",
    "Regiment",
    "RegimentReport",
    "Result",
    "Rules",
    "ScoutReport",
    "Shift",
    "Side",
    "Sighting",
    "Signing",
    "State",
    "Transfer",
    "Troop",
    "TurnInProgress",
    "Unit",
    "UnitKind",
    "Verdict",
    "View",
    "World",
    "adjust",
    "army_value",
    "bot_accepts",
    "bot_orders",
    "brief",
    "brief_in_points",
    "check_half",
    "check_regiment",
    "check_verdict",
    "close",
    "commit_ambush",
    "ending",
    "fit",
    "is_outnumbered",
    "join_borders",
    "judge",
    "leaders",
    "legal_refuges",
    "losses_of",
    "master_view",
    "move",
    "new_key",
    "pair",
    "plan",
    "public_view",
    "roll_half",
    "roll_report",
    "roll_verdict",
    "scores",
    "side_view",
    "side_views",
    "sides_out",
    "suggest_verdict",
    "with_bonuses",
]
