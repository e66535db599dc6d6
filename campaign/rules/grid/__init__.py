"""Squads on a grid. A turn is `move`, then the battles' reports, then `close`."""

from campaign.rules.grid.adjusting import adjust, fit, within_hits
from campaign.rules.grid.aftermath import close
from campaign.rules.grid.board import Board, Cell
from campaign.rules.grid.bot import bot_orders
from campaign.rules.grid.dice_battle import fight_by_dice
from campaign.rules.grid.ending import Ending, Finish, ending_of
from campaign.rules.grid.events import GridEvent, PlayedAction, log_of, steps
from campaign.rules.grid.house_rules import Rules
from campaign.rules.grid.movement import TurnInProgress, move
from campaign.rules.grid.offers import Offer, flaw_in, offers_for
from campaign.rules.grid.orders import Order, Reason, Refusal, check_order
from campaign.rules.grid.reports import GridReport, Losses, check_report, result_of
from campaign.rules.grid.review import adjust_morale, appoint, grant_favour
from campaign.rules.grid.scenario import from_scenario, to_scenario
from campaign.rules.grid.soundness import check_squad, check_state
from campaign.rules.grid.state import Battle, Fort, Side, Soldier, Squad, State
from campaign.rules.grid.terms import ACTIONS, Action, Cause, Kind, Obstacle, Phase, Rank, Result

__all__ = [
    "ACTIONS",
    "Action",
    "Battle",
    "Board",
    "Cause",
    "Cell",
    "Ending",
    "Finish",
    "Fort",
    "GridEvent",
    "GridReport",
    "Kind",
    "Losses",
    "Obstacle",
    "Offer",
    "Order",
    "Phase",
    "PlayedAction",
    "Rank",
    "Reason",
    "Refusal",
    "Result",
    "Rules",
    "Side",
    "Soldier",
    "Squad",
    "State",
    "TurnInProgress",
    "adjust",
    "adjust_morale",
    "appoint",
    "bot_orders",
    "check_order",
    "check_report",
    "check_squad",
    "check_state",
    "close",
    "ending_of",
    "fight_by_dice",
    "fit",
    "flaw_in",
    "from_scenario",
    "grant_favour",
    "log_of",
    "move",
    "offers_for",
    "result_of",
    "steps",
    "to_scenario",
    "within_hits",
]
