"""Armies that a master places by hand or from a roster."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core.fields import new_key
from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.map.actions import store_armies
from campaign.map.models import Army, Regiment
from campaign.map.world import read_armies
from campaign.provinces.wizard import fingerprints, pieces, starting_forces
from campaign.provinces.wizard.roster_table import Known, RosterRow
from campaign.readers.text import fold
from campaign.rules import provinces as rules
from campaign.setup.actions import provinces
from campaign.setup.actions.editing import Edit, asking_first, changing


def save_army(
    edit: Edit, army: Army, regiments: Sequence[Regiment], removed: Sequence[Regiment]
) -> None:
    with changing(edit, fingerprints.army(army.key) if army.pk else None) as campaign:
        army.campaign = campaign
        army.save()
        army.regiments.filter(pk__in=[regiment.pk for regiment in removed]).delete()
        for regiment in regiments:
            regiment.army = army
            regiment.save()
        starting_forces.keep_armies(campaign)
        edit.log(campaign, gettext_noop("Changed the army %(army)s: %(changes)s"), army=army)


def disband(edit: Edit, key: str) -> None:
    with changing(edit, fingerprints.army(key)) as campaign:
        army = _find(campaign, key)
        edit.log(campaign, gettext_noop("Removed the army %(army)s"), army=army)
        _remove(campaign, campaign.armies.filter(pk=army.pk))


def copy(edit: Edit, key: str, province_key: str) -> None:
    with changing(edit) as campaign:
        model, province = _find(campaign, key), provinces.find(campaign, province_key)
        name = "" if model.side else model.name
        army = campaign.armies.create(
            side=model.side, name=name, province=province, points=model.points
        )
        Regiment.objects.bulk_create(
            Regiment(army=army, unit_id=r.unit_id, count=r.count, items=r.items)
            for r in model.regiments.all()
        )
        starting_forces.keep_armies(campaign)
        template = gettext_noop("Placed a copy of %(army)s in %(province)s")
        edit.log(campaign, template, army=model, province=province)


def clear(edit: Edit, province_key: str) -> None:
    with changing(edit) as campaign:
        province = provinces.find(campaign, province_key)
        _remove(campaign, province.armies.filter(on_map=True))
        edit.log(campaign, gettext_noop("Removed the armies in %(province)s"), province=province)


def _units_by_side(campaign: Campaign) -> dict[str | None, dict[str, str]]:
    """For each side's name, and None for the neutrals: the units' keys by what a roster calls them.

    A plain name means the side's own unit, or else the neutrals'. Another race's is "Name (Race)".
    """
    units = list(campaign.units.select_related("race"))
    namesakes = Counter(fold(unit.name) for unit in units)
    qualified = [(f"{unit} ({unit.race})", unit) for unit in units if unit.race]
    lists = {}
    for side, race in [*campaign.sides.values_list("name", "realm__race"), (None, None)]:
        # The neutrals may be of any race, where the name leaves no doubt.
        plain = [unit for unit in units if side is None and namesakes[fold(unit.name)] == 1]
        plain += [unit for owner in (None, race) for unit in units if unit.race_id == owner]
        named = [*qualified, *((unit.name, unit) for unit in plain)]
        lists[side] = dict({fold(name): (name, unit.key) for name, unit in named}.values())
    return lists


def roster_names(campaign: Campaign) -> Known:
    provinces = list(campaign.provinces.values_list("name", flat=True))
    return Known(provinces=provinces, units=_units_by_side(campaign))


def import_roster(edit: Edit, rows: Sequence[RosterRow], *, mode: str) -> None:
    """Add a roster's armies.

    The mode `replace` first removes those of the sides that it names, and `replace_all` all.
    """
    with (
        changing(edit, fingerprints.roster) as campaign,
        asking_first(edit, campaign, pieces.of_armies),
    ):
        sides = dict(campaign.sides.values_list("name", "key"))
        places = dict(campaign.provinces.values_list("name", "key"))
        units = _units_by_side(campaign)
        grouped: dict[tuple[str, str, str], dict[str, rules.Regiment]] = defaultdict(dict)
        for row in rows:
            party = sides[row.side] if row.side else rules.NEUTRAL
            regiments = grouped[party, places[row.province], row.army]
            regiments[new_key()] = rules.Regiment(units[row.side][row.unit], row.count, row.items)
        parties = {party for party, _at, _name in grouped} if mode == "replace" else set()
        standing = {} if mode == "replace_all" else read_armies(campaign)
        armies = {key: army for key, army in standing.items() if army.side not in parties}
        names = {}
        for (party, at, name), regiments in grouped.items():
            key = new_key()
            armies[key], names[key] = rules.Army(party, at, regiments), name
        store_armies(campaign, armies, names)
        _remove(campaign, campaign.armies.filter(on_map=False))
        edit.log(campaign, gettext_noop("Imported a roster (rows: %(rows)s)"), rows=len(rows))


def _find(campaign: Campaign, key: str) -> Army:
    army = campaign.armies.filter(key=key, on_map=True).first()
    if army is None:
        raise Refusal(_("That army no longer exists. Reload the page."))
    return army


def _remove(campaign: Campaign, armies: QuerySet[Army]) -> None:
    """Take armies off the map. After the start their rows stay, since history names them."""
    starting_forces.keep_armies(campaign)
    if campaign.is_in_setup:
        armies.delete()
    else:
        Regiment.objects.filter(army__in=armies.filter(on_map=True)).delete()
        armies.update(on_map=False)
