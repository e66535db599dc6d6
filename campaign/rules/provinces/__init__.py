"""The province war. Its interface is these names, and the modules `events` and `scenario`."""

from campaign.rules.events import NEUTRAL
from campaign.rules.provinces.adjusting import adjust, fit
from campaign.rules.provinces.bots import bot_accepts, bot_orders
from campaign.rules.provinces.briefing import Briefing, Deployment, brief, check_half
from campaign.rules.provinces.checks import MOST_FIGURES, SCOUTS_LEAST, SCOUTS_MOST
from campaign.rules.provinces.dice_battle import roll_half, roll_report, suggest_verdict
from campaign.rules.provinces.forces import STRENGTH_TO_HOLD, army_value, holding_strength
from campaign.rules.provinces.house_rules import STANDARD_TABLE, Column, Rules, UnitKind
from campaign.rules.provinces.judging import Judgement, judge, losses_of
from campaign.rules.provinces.orders import HOLD, Gift, Order, OrderKind, Orders, Recruit, Shift
from campaign.rules.provinces.outcome import Ending, ending, leaders, sides_out
from campaign.rules.provinces.pacts import Dealings, Denunciation, Signing, last_turn_after_notice
from campaign.rules.provinces.planning import Option, Plan, plan
from campaign.rules.provinces.refuges import legal_refuges
from campaign.rules.provinces.relations import Pact, PactKind, Relations, pair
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
from campaign.rules.provinces.scouting import commit_ambush
from campaign.rules.provinces.state import (
    Army,
    Battle,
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
    BattleView,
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
    "SCOUTS_LEAST",
    "SCOUTS_MOST",
    "STANDARD_TABLE",
    "STRENGTH_TO_HOLD",
    "Army",
    "Battle",
    "BattleView",
    "Briefing",
    "ClosedTurn",
    "Column",
    "Dealings",
    "Denunciation",
    "Deployment",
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
    "Province",
    "ProvinceReport",
    "Race",
    "Recruit",
    "Regiment",
    "RegimentReport",
    "Relations",
    "Result",
    "Rules",
    "ScoutReport",
    "Shift",
    "Side",
    "Sighting",
    "Signing",
    "State",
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
    "check_half",
    "check_regiment",
    "check_verdict",
    "close",
    "commit_ambush",
    "ending",
    "fit",
    "holding_strength",
    "join_borders",
    "judge",
    "last_turn_after_notice",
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
    "side_view",
    "side_views",
    "sides_out",
    "suggest_verdict",
]
