"""A pact's terms in the reader's words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.core.models import Campaign
from campaign.core.rulesets import PactRules
from campaign.diplomacy.models import Deed, Pact, PactKind


def title(kind: str, turns: int | None) -> str:
    if turns is None:
        return str(PactKind(kind).label)
    text = ngettext("%(pact)s for %(count)s turn", "%(pact)s for %(count)s turns", turns)
    return text % {"pact": PactKind(kind).label, "count": turns}


def terms(kind: str, rules: PactRules) -> list[str]:
    """What a pact of this kind forbids and allows."""
    if not rules.has_turns:
        lines = [_("Neither side may invade the other. An invasion under way is fought out.")]
        return [*lines, _("You share a thread of letters.")] if kind == PactKind.ALLIANCE else lines
    peace = _("You do not fight each other, and take no land from each other.")
    if kind == PactKind.TRUCE:
        return [peace, _("Armies and scouts keep out of the other's land.")]
    lines = [
        peace,
        _("Armies march through the other's land, and retreat into it, as if it were their own."),
        _("You share what you see, your scouts' reports and a thread of letters."),
    ]
    if rules.allies_win:
        lines.append(_("Once all the sides left are allies, the war ends and they share the win."))
    return lines


def replacing(pact: Pact) -> str:
    if pact.until is None:
        text = _("It replaces the pact in force: %(pact)s, with no end.")
    else:
        text = _("It replaces the pact in force: %(pact)s, through turn %(last)s.")
    return text % {"pact": pact.get_kind_display(), "last": pact.until}


def way_out(rules: PactRules) -> str:
    if not rules.has_turns:
        return _("Either side may denounce it, which ends it at once.")
    if not rules.notice:
        return _("Either side may denounce it, which ends it as the next turn opens.")
    text = ngettext(
        "Either side may denounce it, and it then binds for %(count)s more turn.",
        "Either side may denounce it, and it then binds for %(count)s more turns.",
        rules.notice,
    )
    return text % {"count": rules.notice}


def secrecy(rules: PactRules) -> str:
    if rules.are_public:
        return _("Everyone will know of it.")
    return _("Only the two sides and the masters will know of it.")


def span(signed_in: int | None, turns: int | None) -> str:
    """Through which turns a pact binds. `signed_in` is None in a campaign without turns."""
    if signed_in is None:
        return _("It binds at once.")
    if turns is None:
        return _("It binds from turn %(first)s, with no end.") % {"first": signed_in + 1}
    text = _("It binds from turn %(first)s through turn %(last)s.")
    return text % {"first": signed_in + 1, "last": signed_in + turns}


def deed_text(deed: Deed) -> str:
    words = {"side": deed.side, "turn": deed.turn_number + 1}
    if deed.act == Deed.Act.DENOUNCE:
        return _("Denounced by %(side)s, in secret until turn %(turn)s opens.") % words
    if deed.act == Deed.Act.ANNUL:
        return _("By the masters' ruling, no pact binds from turn %(turn)s.") % words
    text = _("Signed: %(pact)s.") if deed.act == Deed.Act.SIGN else _("By the masters: %(pact)s.")
    return f"{text % {'pact': title(deed.kind, deed.turns)}} {span(deed.turn_number, deed.turns)}"


def denouncing(campaign: Campaign, rules: PactRules, until: int | None, coming: Deed | None) -> str:
    """What denouncing now would do. It cannot stop `coming`, a signing or ruling of this turn."""
    if campaign.turn is None:
        return _("The pact ends at once, and the other side is told.")
    now = campaign.turn.number
    if coming:
        text = _(
            "The other side learns of it when turn %(next)s opens, but it changes nothing: what "
            "follows this pact is settled already."
        )
        return f"{text % {'next': now + 1}} {deed_text(coming)}"
    text = _(
        "The other side learns of it when turn %(next)s opens, and until then you can take it "
        "back. The pact binds you both through turn %(last)s."
    )
    return text % {"next": now + 1, "last": min(now + rules.notice, until or now + rules.notice)}
