"""Races and their unit lists."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.map.models import Race, Realm, Regiment, Unit
from campaign.provinces.wizard import fingerprints, starting_forces
from campaign.provinces.wizard.roster_table import NEUTRALS
from campaign.provinces.wizard.unit_table import UnitRow
from campaign.readers.text import fold
from campaign.setup.actions.editing import Edit, changing, require_setup

_PRICED = ["kind", "cost", "price"]


def save_realms(edit: Edit, changed: Sequence[Realm]) -> None:
    """Save races and treasuries. Before the start, a side with a new race gets new armies."""
    with changing(edit, fingerprints.realms) as campaign:
        races = dict(Realm.objects.filter(side__campaign=campaign).values_list("pk", "race"))
        converts = [realm.side.key for realm in changed if realm.race_id != races[realm.pk]]
        Realm.objects.bulk_update(changed, ["race", "treasury"])
        if converts and campaign.is_in_setup:
            starting_forces.raise_armies(campaign, converts)
        edit.log(campaign, gettext_noop("Changed the sides: %(changes)s"))


def save_list(
    edit: Edit, race: Race | None, units: Sequence[Unit], removed: Sequence[Unit]
) -> None:
    """Save a race and its units, or with no race the neutrals' units."""
    with changing(edit, fingerprints.lists) as campaign:
        if race is not None:
            race.campaign = campaign
            race.save()
        _delete_units(campaign, campaign.units.filter(pk__in=[unit.pk for unit in removed]))
        for unit in units:
            unit.campaign, unit.race = campaign, race
            unit.save()
        _follow(campaign)
        template = gettext_noop("Changed the unit list of %(race)s: %(changes)s")
        edit.log(campaign, template, race=race or _("Neutrals"))


def delete_race(edit: Edit, key: str) -> None:
    with changing(edit) as campaign:
        require_setup(campaign)
        if realm := Realm.objects.filter(race__campaign=campaign, race__key=key).first():
            raise Refusal(_("%(side)s has this race. Give it another first.") % {"side": realm})
        _delete_units(campaign, campaign.units.filter(race__key=key))
        campaign.races.filter(key=key).delete()
        _follow(campaign)


def known_units(campaign: Campaign) -> dict[tuple[str, str], Unit]:
    units = campaign.units.select_related("race")
    return {(fold(unit.race.name) if unit.race else "", fold(unit.name)): unit for unit in units}


def identity(row: UnitRow) -> tuple[str, str]:
    """A row's key in `known_units`."""
    return "" if fold(row.race) in NEUTRALS else fold(row.race), fold(row.name)


def import_units(edit: Edit, rows: Sequence[UnitRow], *, replace: bool) -> None:
    """Add the rows, or update their namesakes. `replace` drops all others but neutrals."""
    with changing(edit, fingerprints.lists) as campaign:
        races = {fold(race.name): race for race in campaign.races.all()}
        known, units = known_units(campaign), {}
        for row in rows:
            race_name = identity(row)[0]
            if race_name and race_name not in races:
                races[race_name] = campaign.races.create(name=row.race)
            unit = known.get(identity(row)) or Unit(campaign=campaign, race=races.get(race_name))
            unit.name, unit.kind, unit.cost, unit.price = row.name, row.kind, row.cost, row.price
            units[identity(row)] = unit
        old = [unit for unit in units.values() if unit.pk]
        Unit.objects.bulk_create([unit for unit in units.values() if not unit.pk])
        Unit.objects.bulk_update(old, _PRICED, batch_size=200)
        if replace:
            _keep_only(campaign, list(units.values()))
        _follow(campaign)
        edit.log(campaign, gettext_noop("Imported unit lists (rows: %(rows)s)"), rows=len(rows))


def _keep_only(campaign: Campaign, units: Sequence[Unit]) -> None:
    require_setup(campaign)
    races = list(dict.fromkeys(unit.race_id for unit in units if unit.race_id))
    others = campaign.units.exclude(pk__in=[unit.pk for unit in units])
    if all(unit.race_id for unit in units):
        others = others.exclude(race=None)
    if not races:
        others = others.filter(race=None)
    else:
        realms = Realm.objects.filter(side__campaign=campaign)
        spare = sorted(races, key=lambda race: realms.filter(race=race).exists())
        for number, realm in enumerate(realms.exclude(race__in=races)):
            realm.race_id = spare[number % len(spare)]
            realm.save()
    disarmed = campaign.armies.filter(regiments__unit__in=others, side__isnull=False)
    sides = set(disarmed.values_list("side__key", flat=True))
    _delete_units(campaign, others)
    if races:
        campaign.races.exclude(pk__in=races).delete()
    starting_forces.raise_armies(campaign, sides)


def _delete_units(campaign: Campaign, units: QuerySet[Unit]) -> None:
    if units.exists():
        require_setup(campaign)
        Regiment.objects.filter(unit__in=units).delete()
        campaign.armies.filter(regiments=None).delete()
        units.delete()


def _follow(campaign: Campaign) -> None:
    if campaign.is_in_setup:
        starting_forces.raise_armies(campaign)
