"""The rules in a sentence or two each, for the rulebook's page and for a report's lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.core.house_rules import Setting, in_words, settings_by_rule
from campaign.core.models import Campaign
from campaign.core.registry import Panel
from campaign.core.setting_groups import TIME_LIMITS, is_usual
from campaign.diplomacy.pacts import standing
from campaign.invasions.house_rules import HouseRules
from campaign.invasions.rulebook import ladder_rules
from campaign.map.models import Race, Unit
from campaign.map.world import rules_of
from campaign.provinces import points_rulebook
from campaign.provinces.battles import wording
from campaign.provinces.rule_text import RuleText
from campaign.rules import provinces as rules
from campaign.rules.house_rules import OneOf, YesOrNo

RULES = {
    "P1": RuleText(
        _(
            "A side has a race and a treasury. Its armies are made of regiments, each of one unit "
            "type: warriors, heroes or monsters."
        )
    ),
    "P2": RuleText(
        _(
            "Value is the base cost of the figures plus their magic items. Holding strength, which "
            "a force needs to take a province, counts only the base cost of warriors and heroes."
        ),
        _("A regiment keeps its items while one figure lives."),
    ),
    "P3": RuleText(
        _(
            "All that a side has in the open in one province is its force there. Neutrals take no "
            "orders."
        )
    ),
    "P4": RuleText(
        ruling=_(
            "Each race has targets for a twenty-sided die. A roll of the target or less succeeds."
        )
    ),
    "P5": RuleText(
        _(
            "Each turn an army Holds, Scouts, Marches or Attacks. Without an accepted order it "
            "Holds."
        )
    ),
    "P6": RuleText(
        _("An order's target is a neighbouring province."),
        _("An army may also Attack the foreign province that it stands in."),
    ),
    "P7": RuleText(
        ruling=_(
            "An army that starts the turn in the open beside another party's force is pinned, and "
            "can only Hold."
        )
    ),
    "P8": RuleText(
        ruling=_(
            "Before anything moves, a side recruits in its forts where no other force stands, "
            "while the money lasts. Then it regroups between armies in one province that are "
            "neither pinned nor hidden. Last, such armies may split a regiment, or merge two of "
            "one type."
        )
    ),
    "P9": RuleText(
        _("A March takes no land. Abroad, a successful march roll hides the army."),
        _("Into the side's own land it needs no roll."),
    ),
    "P10": RuleText(
        _(
            "An army that fails its march roll is discovered. The province's owner learns whose it "
            "is, and any other force there meets it in battle."
        )
    ),
    "P11": RuleText(
        ruling=_(
            "A hidden army rolls again each turn that it stays. It comes out when it Attacks or "
            "ends a turn in its own land."
        )
    ),
    "P12": RuleText(
        _(
            "An Attack takes a province at once if nobody else has a force there and the attacker "
            "has a warrior or a hero."
        )
    ),
    "P13": RuleText(
        ruling=_(
            "When two sides Attack each other across one border, the weaker is halted and the "
            "battle is fought where it stands. A die breaks a tie."
        )
    ),
    "P14": RuleText(
        _(
            "To Scout, an army stays put and sends out warriors worth 30 to 100 coins, who miss "
            "its battles that turn."
        ),
        _("At least one figure stays behind."),
    ),
    "P15": RuleText(
        _("Scouts look at a province after all moves."),
        _("Finding nobody and failing to get close read the same, so no dice are shown."),
    ),
    "P16": RuleText(
        _("Scouts who fail their stealth roll learn nothing."),
        _("Failing on 19 or 20, they are discovered."),
    ),
    "P17": RuleText(
        _(
            "Scouts who pass the stealth roll learn whose troops are there, and with the scouting "
            "roll how many."
        ),
        _("On a 1 or 2 they count each type."),
    ),
    "P18": RuleText(
        _("Whoever discovers scouts may ambush them with any figures of his force."),
        _("A province has one battle a turn, and an ordinary one comes first."),
    ),
    "P19": RuleText(
        ruling=_(
            "Scouts rejoin their regiment after the battles. If it is gone they re-form it in "
            "their side's nearby land, and with none they are lost."
        )
    ),
    "P20": RuleText(
        _("Two forces in one province fight."),
        _("Of three or more, attackers fight first, then the strongest, and the rest wait."),
    ),
    "P21": RuleText(
        _(
            "A battle is an attack if just one party attacked, and there was neither a discovery "
            "nor a standoff. Otherwise it is a meeting engagement."
        )
    ),
    "P22": RuleText(
        _("The player for a battle is drawn from those of the side who have fought the fewest.")
    ),
    "P23": RuleText(
        _(
            "A battle lasts 8 turns. In an attack, regiments start 15 steps from the edge and 24 "
            "from the enemy. In an ambush, the scouts are placed first, 25 steps from the edge, "
            "and the ambusher 20 from them."
        )
    ),
    "P24": RuleText(
        _(
            "Each side reports its fallen, and how each regiment ended the battle. To leave in "
            "panic or before turn 4 is to desert; any other leaving is a withdrawal."
        )
    ),
    "P25": RuleText(
        _("Losses are the base cost of the fallen, and the side with the smaller losses is ahead."),
        _("Deserters count as losses too."),
    ),
    "P26": RuleText(
        _(
            "The greater of the two values picks the table's column, and the difference in losses "
            "gives the result."
        )
    ),
    "P27": RuleText(
        _("An attacker who did not advance into the enemy's half can do no better than a Draw.")
    ),
    "P28": RuleText(
        _("A verdict overrides the table, and is needed where the table gives no result."),
        _("A reported win with no figure left standing needs a master's approval."),
    ),
    "P29": RuleText(
        _("A force retreats to a refuge, which its side may name."),
        _(
            "It is a neighbouring province that the side owned when movement ended. Neutrals have "
            "none."
        ),
    ),
    "P30": RuleText(
        _(
            "Regiments that withdrew reach the refuge whatever the result. If their army ends up "
            "elsewhere, they become a new one."
        ),
        _("With no refuge they count as reserve."),
    ),
    "P31": RuleText(
        _("After a Draw each side stays or goes to its refuge."),
        _("One that has yielded the field must retreat or be destroyed."),
    ),
    "P32": RuleText(
        _(
            "After a Victory the loser's regiments in melee are destroyed, and the rest retreat "
            "or, with no refuge, perish. The fate of the reserve is the campaign's choice."
        )
    ),
    "P33": RuleText(_("After a Rout the loser keeps only the regiments that withdrew.")),
    "P34": RuleText(
        _(
            "A side left alone in a foreign province takes it with a holding strength of 100, and "
            "with less it retreats."
        ),
        _("With no refuge it stays, but takes nothing."),
    ),
    "P35": RuleText(
        _(
            "Deserters come back if their side did not lose, owns the province, and has no "
            "opponent left in it."
        )
    ),
    "P36": RuleText(
        _(
            "Each fallen figure of a kind that can be wounded rolls for recovery, unless its side "
            "was routed, or lost while it was in melee."
        )
    ),
    "P37": RuleText(
        ruling=_(
            "An ambush touches only those who fought, and nobody retreats. The ambusher's "
            "deserters come back unless it lost; the scouts' never do."
        )
    ),
    "P38": RuleText(
        _("The wounded rejoin, and each side gets its report."),
        _("Every province pays its income to its owner."),
    ),
    "P39": RuleText(
        ruling=_(
            "Under the fog of war a side sees whose forces are where it has land or an army, and "
            "who owns those provinces and their neighbours. The rest it remembers as last seen."
        )
    ),
    "P40": RuleText(_("Letters between sides pass through the masters.")),
    "P41": RuleText(
        ruling=_(
            "A side with neither province nor army is out. When the war ends, the side with the "
            "highest score wins, and a tie is shared."
        )
    ),
    "P42": RuleText(
        ruling=_(
            "Two sides may agree by letter on a truce or an alliance, for good or for some turns. "
            "It binds once the next turn opens, in place of any pact that they had. It does not "
            "extend to the friends of either."
        )
    ),
    "P43": RuleText(
        ruling=_(
            "A side may denounce its pact. The other hears of that as the next turn opens, and "
            "the turns of notice are counted from then. A side that is out loses its pacts."
        )
    ),
    "P44": RuleText(
        ruling=_(
            "Sides with a pact do not fight, pin or scout each other. Where friends and foes "
            "stand together, the strongest force that has a foe there fights the strongest of "
            "its foes, and the loser's friends leave with it. A battle or an invasion from before "
            "the pact is played out."
        )
    ),
    "P45": RuleText(
        ruling=_(
            "Sides with a pact take no land from each other. A truce closes the partner's land, "
            "though an army that is already there may March on through it. An ally's land is as "
            "good as the side's own to march through and to retreat into."
        )
    ),
    "P46": RuleText(
        ruling=_(
            "When friends attack one province, it goes to the strongest of them. A friend who "
            "stands by hinders neither a capture nor an invasion."
        )
    ),
    "P47": RuleText(
        ruling=_(
            "Allies see from each other's provinces and from each other's armies in the open, "
            "and share their scouts' reports. Orders, hidden armies, treasuries and letters stay "
            "private."
        )
    ),
    "P48": RuleText(
        ruling=_(
            "A side may send coins to any other, and cede a province to one that it has a pact "
            "with. Coins are paid before purchases, and gifts arrive as the next turn opens. A "
            "province that is by then lost, closed or occupied by a foe does not."
        )
    ),
    "P49": RuleText(ruling=_("A pact is known to its two sides and to the masters.")),
    "P54": RuleText(ruling=_("An order that the campaign does not offer is refused.")),
    "P55": RuleText(
        ruling=_(
            "A side's score is that of its provinces, usually one each, plus what its games have "
            "earned and what the masters have awarded. A game counts once its turn has closed."
        )
    ),
    "I15": RuleText(
        ruling=_(
            "An owned province that is marked for invasions changes hands only by an invasion, "
            "which a holding strength of 100 can open. It is closed to everyone else until that "
            "ends."
        )
    ),
    "carry_over": RuleText(
        ruling=_(
            "An unplayed battle can wait for the next turn with the same forces, in a province "
            "closed to others. An ambush cannot wait, and lapses."
        )
    ),
    "dice": RuleText(
        ruling=_(
            "In a battle by dice each party rolls two d20, and fells as many coins' worth of the "
            "enemy as the formula gives. Then each regiment rolls its end: 1–4 in melee, 19 "
            "withdraws, 20 flees in panic, otherwise on the field."
        )
    ),
}


WITH_FEWER_ORDERS = RuleText(
    _("Each turn an army may take one of the orders on offer. Without an accepted order it Holds.")
)

# With no hidden marches there is no roll to tell of (P54).
IN_PLAIN_SIGHT = {
    "P9": RuleText(_("A March takes no land.")),
    "P10": RuleText(
        _(
            "An army that Marches abroad is discovered. The province's owner learns whose it is, "
            "and any other force there meets it in battle."
        )
    ),
}


def text_of(rule: str, *, in_points: bool) -> RuleText:
    return (in_points and points_rulebook.RULES.get(rule)) or RULES[rule]


def number_of(rule: str) -> str:
    """What a rule is cited as. The site's own rules have no number."""
    return rule if rule[1:].isdigit() else "†"


def _span(first: int, last: int) -> tuple[str, ...]:
    return tuple(f"P{number}" for number in range(first, last + 1))


CHAPTERS = (
    (_("Armies and their worth"), _span(1, 4)),
    (_("Giving orders"), (*_span(5, 8), "P54")),
    (_("Marching and attacking"), _span(9, 13)),
    (_("Scouts and ambushes"), _span(14, 19)),
    (_("Fighting a battle"), (*_span(20, 28), "carry_over", "dice")),
    (_("After the battle"), _span(29, 37)),
    (_("Income, fog and the end"), (*_span(38, 41), "P55", "I15")),
    (_("Pacts and gifts"), _span(42, 49)),
)

# Fields of Campaign, by the rule that they bear on.
CAMPAIGN_FIELDS = {
    "resolve_when_ready": "P5",
    "neutrals": "P22",
    "approve_reports": "P24",
    "accept_proposals": "P28",
    "overdue": "carry_over",
    "relay_at_once": "P40",
}


@dataclass(frozen=True)
class Paragraph:
    key: str
    number: str
    rule: RuleText
    settings: list[Setting]


def rulebook(campaign: Campaign) -> Panel:
    house = rules_of(campaign)
    settings, table = settings_by_rule(house), house.table
    for name, key in CAMPAIGN_FIELDS.items():
        settings[_key_in(house, key)].append(_campaign_setting(campaign, name))
    has_invasions = campaign.provinces.filter(invasion=True).exists()
    left_out = _unused(house) | (set() if has_invasions else {"I15"})
    if not standing.has_pacts(campaign):
        left_out.update(_span(42, 49))
    chapters = [
        (title, [_paragraph(house, key, settings[key]) for key in keys])
        for title, keys in _chapters(house, left_out)
    ]
    shown = [s for _title, paragraphs in chapters for each in paragraphs for s in each.settings]
    context = {
        "chapters": chapters,
        "in_points": house.in_points,
        "hidden_marches": house.hidden_marches,
        "targets": rules.Race(),
        "changes": [setting for setting in shown if setting.is_changed],
        "table": [
            (wording.column_text(table, index), list(wording.cells_of(column).values()))
            for index, column in enumerate(table)
        ],
        "results": [wording.result_name(result) for result in rules.Result],
        "table_is_changed": not house.in_points and table != rules.Rules().table,
        "ladder": ladder_rules(HouseRules(ladder=house.invasion)) if has_invasions else None,
        "lists": [] if house.in_points else _unit_lists(campaign),
    }
    return Panel("provinces/_rulebook.html", context)


def _key_in(house: rules.Rules, key: str) -> str:
    return points_rulebook.IN_PLACE_OF.get(key, key) if house.in_points else key


def _unused(house: rules.Rules) -> set[str]:
    """The paragraphs that these house rules leave with nothing to say."""
    unused = set(points_rulebook.LEFT_OUT) if house.in_points else set()
    if "scout" not in house.orders:
        unused.update(_span(14, 19), ["P37"])
    if "march" not in house.orders:
        unused.update(_span(9, 11))
    return unused if house.hidden_marches else unused | {"P11"}


def _chapters(house: rules.Rules, left_out: set[str]) -> Iterator[tuple[StrOrPromise, list[str]]]:
    for title, usual in CHAPTERS:
        keys = [key for key in (_key_in(house, each) for each in usual) if key not in left_out]
        if keys:
            yield _("Scouts") if house.in_points and "P14" in keys else title, keys


def _paragraph(house: rules.Rules, key: str, settings: list[Setting]) -> Paragraph:
    is_replaced = any(setting.replaces_text and setting.is_changed for setting in settings)
    text = RuleText() if is_replaced else text_of(key, in_points=house.in_points)
    if not house.hidden_marches:
        text = IN_PLAIN_SIGHT.get(key, text)
    if key == "P5" and set(house.orders) != set(rules.Rules().orders):
        text = WITH_FEWER_ORDERS
    return Paragraph(key, number_of(key), text, settings)


def _campaign_setting(campaign: Campaign, name: str) -> Setting:
    field: Any = Campaign._meta.get_field(name)
    kind = OneOf(dict(field.flatchoices)) if field.choices else YesOrNo()
    value = getattr(campaign, name)
    usual = value if is_usual(name, value) else TIME_LIMITS.get(name, field.default)
    return Setting(name, capfirst(field.verbose_name), in_words(kind, value), in_words(kind, usual))


def _unit_lists(campaign: Campaign) -> list[dict[str, Any]]:
    units = list(Unit.objects.filter(campaign=campaign))
    lists = [
        {"race": race, "units": [unit for unit in units if unit.race_id == (race and race.pk)]}
        for race in (*Race.objects.filter(campaign=campaign), None)
    ]
    return [each for each in lists if each["race"] or each["units"]]
