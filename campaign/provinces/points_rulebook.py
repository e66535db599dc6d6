"""The rules of a war in points: its own paragraphs, and those that read differently in it."""

from django.utils.translation import gettext_lazy as _

from campaign.provinces.rule_text import RuleText

RULES = {
    "P50": RuleText(
        _(
            "A side has a treasury and armies. An army is a number of points, which its player "
            "fills from his own collection at the table. With no points left it is gone."
        )
    ),
    "P8": RuleText(
        _(
            "Before anything moves, a side buys points, a coin each, in its forts where no hostile "
            "force stands. Then it may move any number of points between armies in one province "
            "that are neither pinned nor hidden."
        )
    ),
    "P12": RuleText(_("An Attack takes a province at once if no hostile force is there.")),
    "P14": RuleText(
        _(
            "To Scout costs nothing, and the army stays put. If several armies of a side scout "
            "one province, only one of them rolls."
        )
    ),
    "P16": RuleText(_("Scouts who fail their stealth roll learn nothing.")),
    "P17": RuleText(
        _(
            "Scouts who pass the stealth roll learn whose troops are there, and with the scouting "
            "roll how many points."
        )
    ),
    "P53": RuleText(
        _(
            "A side fields its force's points plus its bonuses, which are added together and "
            "rounded down. Support comes from its own or an ally's force that waits in the same "
            "province, or stands in a neighbouring one where nobody is fighting. Bonuses last for "
            "the game only."
        )
    ),
    "P51": RuleText(
        _(
            "One player reports the result: a Draw, a Victory or a Rout. The other confirms it. "
            "The game's own score may be added, but decides nothing."
        )
    ),
    "P52": RuleText(
        _(
            "Each army that fought loses a share of its points, rounded up. One that did not lose "
            "the battle loses no more than the enemy's force was worth. Then the loser retreats, "
            "or with no refuge is destroyed."
        )
    ),
    "P31": RuleText(
        _("After a Draw each side stays or goes to its refuge."),
    ),
    "P34": RuleText(_("A side left alone in a foreign province takes it.")),
    "P38": RuleText(_("Every province pays its income to its owner.")),
    "I15": RuleText(
        _(
            "An owned province that is marked for invasions changes hands only by an invasion, "
            "which 100 points can open. It is closed to everyone else until that ends."
        )
    ),
    "carry_over": RuleText(
        _(
            "An unplayed battle can wait for the next turn with the same points, in a province "
            "closed to others."
        )
    ),
    "dice": RuleText(
        _(
            "In a battle by dice each party multiplies its points at the table by the sum of two "
            "d20, and the greater product wins. A lead of up to a tenth is a Draw, and over four "
            "times as much is a Rout."
        )
    ),
}

# The paragraphs that have no place in such a war, and those that stand in for some of them.
LEFT_OUT = {
    *("P1", "P2", "P4", "P18", "P19", "P23", "P24", "P25", "P26", "P27", "P28"),
    *("P30", "P32", "P33", "P35", "P36", "P37"),
}
IN_PLACE_OF = {"P1": "P50", "P23": "P53", "P24": "P51", "P32": "P52"}
