"""What a master is told before he undoes a result or ends an invasion."""

from django.utils.translation import gettext as _

from campaign.battles.kinds import kind_of, title_of
from campaign.battles.models import Battle
from campaign.invasions import news
from campaign.invasions.models import Invasion
from campaign.rules.invasion import Mode


def of_undoing(invasion: Invasion) -> str:
    struck = _("“%(result)s” is struck out, and the tracker goes back to before it.")
    anew = _("Its battle is opened anew, with the old report as a draft.")
    told, last = [], invasion.results.standing().last()
    if battle := invasion.uncounted_battle():
        told = [struck % {"result": _summary(battle)}, anew]
    elif last:
        told = [struck % {"result": news.result_text(invasion, last)}]
        told += [anew] if last.battle_id else []
        told += _called_off(invasion.current_battle())
        before, today = last.before, invasion.position
        if picked := [ground.name for at, ground in today.maps.items() if at not in before.maps]:
            told.append(_("The choice of the map %(name)s is dropped.") % {"name": picked[0]})
        fought_for = before.ladder.rules.garrisons
        if before.ladder.mode == Mode.GARRISON and fought_for != today.ladder.rules.garrisons:
            text = _("The garrisons go back to those that were fought for: %(stages)s.")
            told.append(text % {"stages": ", ".join(map(str, fought_for))})
    return " ".join([*told, _("The reason is shown on the tracker.")])


def of_ending(invasion: Invasion) -> str:
    if battle := invasion.uncounted_battle():
        told = [_("“%(result)s” is settled, and counts first.") % {"result": _summary(battle)}]
    else:
        told = _called_off(invasion.current_battle())
    return " ".join([*told, _("The reason is shown on the tracker.")])


def _summary(battle: Battle) -> str:
    return kind_of(battle).assess(battle).summary


def _called_off(battle: Battle | None) -> list[str]:
    if battle is None:
        return []
    if battle.has_reports:
        text = _("“%(battle)s” is called off, and its report does not count.")
    else:
        text = _("“%(battle)s” is called off.")
    return [text % {"battle": title_of(battle)}]
