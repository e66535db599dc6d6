"""Races and their unit lists."""

from collections.abc import Collection, Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.map.models import Race, Realm, Regiment, Unit
from campaign.provinces.wizard import fingerprints, pieces, starting_forces
from campaign.provinces.wizard.roster_table import NEUTRALS
from campaign.provinces.wizard.unit_table import UnitRow
from campaign.readers.text import fold
from campaign.setup.actions.editing import Edit, asking_first, changing, require_setup

_PRICED = ["kind", "cost", "price"]
_LISTS_AND_ARMIES = (pieces.of_lists, pieces.of_armies)


def save_realms(edit: Edit, changed: Sequence[Realm]) -> list[Realm]:
    """Save races and treasuries. Return the realms that a new race leaves with foreign troops.

    Before the start, ready-made armies follow the race, and the master's own are kept.
    """
    with changing(edit, fingerprints.realms) as campaign:
        races = dict(Realm.objects.filter(side__campaign=campaign).values_list("pk", "race"))
        converts = [realm for realm in changed if realm.race_id != races[realm.pk]]
        Realm.objects.bulk_update(changed, ["race", "treasury"])
        if converts and campaign.is_in_setup:
            for realm in converts:
                starting_forces.convert(realm)
            starting_forces.raise_armies(campaign, [realm.side.key for realm in converts])
        edit.log(campaign, gettext_noop("Changed the sides: %(changes)s"))
        troops = Regiment.objects.filter(army__campaign=campaign, unit__race__isnull=False)
        return [
            realm
            for realm in converts
            if troops.filter(army__side=realm.side).exclude(unit__race=realm.race_id).exists()
        ]


def save_list(
    edit: Edit, race: Race | None, units: Sequence[Unit], removed: Sequence[Unit]
) -> None:
    """Save a race and its units, or with no race the neutrals' units."""
    with changing(edit, fingerprints.lists) as campaign:
        if race is not None:
            race.campaign = campaign
            race.save()
        with asking_first(edit, campaign, pieces.of_armies):
            gone = campaign.units.filter(pk__in=[unit.pk for unit in removed])
            disarmed = _delete_units(campaign, gone)
        for unit in units:
            unit.campaign, unit.race = campaign, race
            unit.save()
        _raise_armies_anew(campaign, disarmed)
        template = gettext_noop("Changed the unit list of %(race)s: %(changes)s")
        edit.log(campaign, template, race=race or _("Neutrals"))


def delete_race(edit: Edit, key: str) -> None:
    with changing(edit) as campaign, asking_first(edit, campaign, *_LISTS_AND_ARMIES):
        require_setup(campaign)
        if realm := Realm.objects.filter(race__campaign=campaign, race__key=key).first():
            raise Refusal(_("%(side)s has this race. Give it another first.") % {"side": realm})
        disarmed = _delete_units(campaign, campaign.units.filter(race__key=key))
        campaign.races.filter(key=key).delete()
        _raise_armies_anew(campaign, disarmed)


def known_units(campaign: Campaign) -> dict[tuple[str, str], Unit]:
    units = campaign.units.select_related("race")
    return {(fold(unit.race.name) if unit.race else "", fold(unit.name)): unit for unit in units}


def identity(row: UnitRow) -> tuple[str, str]:
    """A row's key in `known_units`."""
    return "" if fold(row.race) in NEUTRALS else fold(row.race), fold(row.name)


def price_after(row: UnitRow, old: Unit | None) -> int | None:
    """A table that says nothing of prices leaves them as they are."""
    return old.price if old and not row.has_price_column else row.price


def import_units(edit: Edit, rows: Sequence[UnitRow], *, mode: str) -> None:
    """Add the rows, or update their namesakes.

    The mode `replace` drops all other units, and `replace_races` all others but the neutrals'.
    """
    with (
        changing(edit, fingerprints.lists) as campaign,
        asking_first(edit, campaign, *_LISTS_AND_ARMIES),
    ):
        races = {fold(race.name): race for race in campaign.races.all()}
        known, units = known_units(campaign), {}
        for row in rows:
            race_name = identity(row)[0]
            if race_name and race_name not in races:
                races[race_name] = campaign.races.create(name=row.race)
            unit = known.get(identity(row)) or Unit(campaign=campaign, race=races.get(race_name))
            unit.name, unit.kind, unit.cost = row.name, row.kind, row.cost
            unit.price = price_after(row, unit)
            units[identity(row)] = unit
        old = [unit for unit in units.values() if unit.pk]
        Unit.objects.bulk_create([unit for unit in units.values() if not unit.pk])
        Unit.objects.bulk_update(old, _PRICED, batch_size=200)
        disarmed: Collection[str] = ()
        if mode in ("replace", "replace_races"):
            disarmed = _keep_only(campaign, list(units.values()), neutrals=mode != "replace")
        _raise_armies_anew(campaign, disarmed)
        edit.log(campaign, gettext_noop("Imported unit lists (rows: %(rows)s)"), rows=len(rows))


def _keep_only(campaign: Campaign, units: Sequence[Unit], *, neutrals: bool) -> set[str]:
    """Drop all other races and units, and return the sides that have lost an army by it.

    With `neutrals`, the neutrals' units stay too.
    """
    require_setup(campaign)
    races = list(dict.fromkeys(unit.race_id for unit in units if unit.race_id))
    others = campaign.units.exclude(pk__in=[unit.pk for unit in units])
    if neutrals:
        others = others.exclude(race=None)
    if not races:  # Every side needs a race, so a table of neutrals replaces only theirs.
        return _delete_units(campaign, others.filter(race=None))
    realms = Realm.objects.filter(side__campaign=campaign)
    spare = sorted(races, key=lambda race: realms.filter(race=race).exists())
    for number, realm in enumerate(realms.exclude(race__in=races)):
        realm.race_id = spare[number % len(spare)]
        realm.save()
        starting_forces.convert(realm)
    disarmed = _delete_units(campaign, others)
    campaign.races.exclude(pk__in=races).delete()
    return disarmed


def _delete_units(campaign: Campaign, units: QuerySet[Unit]) -> set[str]:
    """Delete units with their regiments. Return the sides that have lost an army by it."""
    if not units.exists():
        return set()
    require_setup(campaign)
    # What is left of a ready-made army would pass for the master's own, so it goes whole.
    ready_made = campaign.armies.filter(key__in=starting_forces.ready_made_armies(campaign))
    broken = list(ready_made.filter(regiments__unit__in=units).values_list("pk", flat=True))
    Regiment.objects.filter(Q(unit__in=units) | Q(army__in=broken)).delete()
    empty = campaign.armies.filter(regiments=None)
    sides = set(empty.exclude(side=None).values_list("side__key", flat=True))
    empty.delete()
    units.delete()
    return sides


def _raise_armies_anew(campaign: Campaign, disarmed: Collection[str]) -> None:
    if campaign.is_in_setup:
        starting_forces.raise_armies(campaign, disarmed)
