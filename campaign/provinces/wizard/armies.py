"""Armies that a master places by hand or from a roster."""

from collections import defaultdict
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
from campaign.provinces.wizard import fingerprints, starting_forces
from campaign.provinces.wizard.roster_table import Known, RosterRow
from campaign.rules import provinces as rules
from campaign.setup.actions import provinces
from campaign.setup.actions.editing import Edit, changing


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
        if not army.regiments.exists():
            raise Refusal(_("An army needs at least one regiment."))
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
        army = campaign.armies.create(side=model.side, name=name, province=province)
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


def roster_names(campaign: Campaign) -> Known:
    units = list(campaign.units.values_list("name", flat=True))
    sides = campaign.sides.values_list("name", flat=True)
    return Known(
        provinces=list(campaign.provinces.values_list("name", flat=True)),
        units=dict.fromkeys([*sides, None], units),
    )


def import_roster(edit: Edit, rows: Sequence[RosterRow], *, replace: bool) -> None:
    """Add a roster's armies. `replace` first removes those of the sides that it names."""
    with changing(edit, fingerprints.roster) as campaign:
        sides = dict(campaign.sides.values_list("name", "key"))
        races = dict(campaign.sides.values_list("name", "realm__race"))
        places = dict(campaign.provinces.values_list("name", "key"))
        units = list(campaign.units.values_list("name", "race", "key"))
        any_race = {name: key for name, _race, key in units}
        own_race: dict[tuple[str, int | None], str] = {
            (name, race): key for name, race, key in units
        }
        grouped: dict[tuple[str, str, str], dict[str, rules.Regiment]] = defaultdict(dict)
        for row in rows:
            unit = own_race.get((row.unit, races.get(row.side or "")), any_race[row.unit])
            party = sides[row.side] if row.side else rules.NEUTRAL
            regiments = grouped[party, places[row.province], row.army]
            regiments[new_key()] = rules.Regiment(unit, row.count, row.items)
        parties = {party for party, _at, _name in grouped} if replace else set()
        armies = {k: a for k, a in read_armies(campaign).items() if a.side not in parties}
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
