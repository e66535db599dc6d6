"""A war's true state, between its rows and the rules."""

from collections.abc import Collection

from django.db.models import QuerySet

from campaign.core.models import Campaign, Side
from campaign.core.queries import built_once
from campaign.core.rulesets import Command
from campaign.core.sides import create_sides
from campaign.map import actions, world
from campaign.map.models import Army, Race, Realm, Unit
from campaign.map.models.troops import name_armies
from campaign.map.score import awarded
from campaign.provinces.models import Situation
from campaign.provinces.pacts import read_pacts, write_pacts
from campaign.provinces.score import earned
from campaign.provinces.values import Unseen
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.house_rules import changed_keys
from campaign.rules.provinces.scenario import ProvincesScenario, to_state

KEY = "provinces"


def read_state(campaign: Campaign) -> rules.State:
    stored = Situation.objects.filter(campaign=campaign).values_list("data", flat=True).first()
    fixed = world.world_of(campaign)
    return rules.State(
        world=fixed,
        turn=campaign.turn.number if campaign.turn else 1,
        sides=world.read_sides(campaign),
        owners=world.read_owners(campaign),
        armies=world.read_armies(campaign),
        pacts=read_pacts(campaign),
        earned=earned(campaign, fixed.rules.score_for),
        awards=awarded(campaign),
        **vars(codec.load(Unseen, stored or {})),
    )


def write_state(campaign: Campaign, state: rules.State) -> None:
    actions.store_owners(campaign, state.owners)
    actions.store_armies(campaign, state.armies)
    realms = list(Realm.objects.filter(side__campaign=campaign).select_related("side"))
    for realm in realms:
        realm.treasury = state.sides[realm.side.key].treasury
    Realm.objects.bulk_update(realms, ["treasury"])
    write_pacts(campaign, state.pacts)
    _store_unseen(campaign, state)


def _store_unseen(campaign: Campaign, state: rules.State) -> None:
    unseen = Unseen(memory=state.memory, carried=state.carried, invasions=state.invasions)
    Situation.objects.bulk_create(
        [Situation(campaign=campaign, data=codec.dump(unseen))],
        update_conflicts=True,
        unique_fields=["campaign"],
        update_fields=["data"],
    )


def read_commands(sides: Collection[Side]) -> list[Command]:
    rows = list(_commanded(*(side.pk for side in sides)))
    names = name_armies(row[:3] for row in rows)
    return [
        Command(key=key, name=names[key], side_id=side, commander=seat, leaders=(seat,))
        for key, _name, _number, side, seat in rows
    ]


@built_once
def _commanded(*side_ids: int) -> QuerySet[Army, tuple[str, str, int, int, int | None]]:
    armies = Army.objects.filter(side__in=side_ids, on_map=True)
    return armies.values_list("key", "name", "number", "side", "commander")


def store_scenario(campaign: Campaign, scenario: ProvincesScenario) -> None:
    state = to_state(scenario)
    campaign.rules = changed_keys(scenario.rules)
    campaign.save(update_fields=["rules"])
    sides = create_sides(campaign, scenario.sides)
    races = _store_lists(campaign, scenario, state.world)
    Realm.objects.bulk_create(
        Realm(side=sides[key], race=races.get(side.race), treasury=side.treasury)
        for key, side in state.sides.items()
    )
    actions.store_map(campaign, scenario.provinces, scenario.map)
    if scenario.words:
        actions.store_words(campaign, scenario.words)
    names = {key: army.name for key, army in scenario.armies.items()}
    actions.store_armies(campaign, state.armies, names)
    write_pacts(campaign, state.pacts)
    _store_unseen(campaign, state)


def _store_lists(
    campaign: Campaign, scenario: ProvincesScenario, lists: rules.World
) -> dict[str, Race]:
    names = {key: race.name for key, race in scenario.races.items()}
    rows = Race.objects.bulk_create(
        Race(campaign=campaign, key=key, name=names.get(key) or key, **codec.dump(race))
        for key, race in lists.races.items()
    )
    races = {race.key: race for race in rows}
    Unit.objects.bulk_create(
        Unit(
            campaign=campaign,
            key=key,
            name=unit.name or key,
            race=races[unit.race] if unit.race else None,
            **unit.model_dump(include={"kind", "cost", "price"}),
        )
        for key, unit in scenario.units.items()
    )
    return races
