"""Each rule in a few lines, for the rules page and for a report's lines to unfold to."""

from django.utils.translation import gettext as _

from campaign.core.house_rules import settings_by_rule
from campaign.core.registry import Panel
from campaign.grid.wording.names import action_name, rank_name
from campaign.rules.grid import ACTIONS, Rules
from campaign.ui.numbers import signed


def rulebook(rules: Rules) -> Panel:
    actions = [
        (action_name(action), rank_name(terms.needs), signed(terms.morale))
        for action, terms in ACTIONS.items()
    ]
    settings = settings_by_rule(rules)
    paragraphs = [(key, text, settings[key]) for key, text in rule_texts(rules).items()]
    return Panel("grid/_rulebook.html", {"paragraphs": paragraphs, "actions": actions})


def rule_texts(rules: Rules) -> dict[str, str]:
    return {
        "G1": _(
            "A squad may have an officer, a standard-bearer, virtual fighters and soldiers (most "
            "hits: %(hits)s). When at most the standard-bearer is left, it is gone."
        )
        % {"hits": rules.max_hits},
        "G2": _(
            "Morale runs from −5 to +5 and starts at 0. A Lady's favour adds 1, once. Rest adds 1 "
            "and gives each wounded soldier a hit back."
        ),
        "G3": _(
            "Cells touch by their sides only. A cell is closed if it is blocked, is a "
            "fortification of another side or of none, or holds a squad that is in a battle."
        ),
        "G4": _(
            "An order is one action, any options and a reaction. A rank has everything that the "
            "ranks below it have. One unlawful part refuses the whole order."
        ),
        "G5": _(
            "Squads act in order of morale, and a die breaks ties. One that is drawn into battle "
            "or gives way before its time loses its action."
        ),
        "G6": _(
            "Nothing comes of entering a closed cell, attacking an empty one, or going at enemies "
            "at morale −5. A Forced march is paid for regardless."
        ),
        "G7": _(
            "Retreat goes straight away from the attacker. Flight may also go aside, and kills "
            "half the virtual fighters. With no free cell the squad stands."
        ),
        "G8": _(
            "Those who stand fight together. If all leave, an attacker with Pursuit follows the "
            "first of them and forces a battle."
        ),
        "G9": _(
            "A battle has Terrain, Shooting and Melee phases. Breakthrough skips the first and "
            "Onslaught the second; each is paid for only if the squad starts a battle."
        ),
        "G10": _(
            "Morale: −1 for an officer or a standard-bearer lost, +1 for a victory, or +2 for a "
            "rout, in which no winner died. Victories for an officer's next rank: %(wins)s."
        )
        % {"wins": rules.wins_per_rank},
        "G11": _(
            "Losers leave a cell that they share with the winners; in a draw the attacker does. "
            "A squad with no free cell is taken prisoner."
        ),
        "G12": _(
            "A fortification falls at the close of a siege's third turn. The siege ends if the "
            "besieger leaves his cell or has no Major."
        ),
        "G13": _(
            "Squads of one cell that all order Merge become an army, with their average morale "
            "rounded up. The highest rank commands, and equals name one of themselves."
        ),
        "G14": _(
            "An army acts as one squad with its commander's rank. After a Split each squad keeps "
            "the army's morale."
        ),
        "G15": " ".join(_endings(rules)),
    }


def _endings(rules: Rules) -> list[str]:
    endings = [_("The last side with squads wins.")]
    if rules.forts_to_win:
        endings.append(_("Fortifications that win at once: %(n)s.") % {"n": rules.forts_to_win})
    if rules.last_turn:
        text = _("After turn %(n)s the side with the most fortifications wins.")
        endings.append(text % {"n": rules.last_turn})
    return endings
