"""Invasions to test on, and shortcuts for playing them. Red invades, and blue defends."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.battles.actions import playing
from campaign.battles.models import Battle
from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.invasions.actions import choosing, opening
from campaign.invasions.house_rules import HouseRules
from campaign.invasions.position import InvasionReport, InvasionStep
from campaign.invasions.ruleset import two_sides
from campaign.map.actions import store_map
from campaign.rules import codec
from campaign.rules.invasion import Outcome, Role
from campaign.rules.provinces.scenario import read_scenario
from campaign.turns.actions import mastering
from tests.support.cast import seat_cast, tick
from tests.support.war import SCENARIO


def make_campaign(**house):
    campaign = Campaign.objects.create(name="The Test Invasion", ruleset="invasion")
    ruleset_of(campaign).load(campaign, {"ruleset": "invasion"})
    campaign.rules = codec.dump(HouseRules(**house))
    campaign.save()
    two_sides(campaign, "Reds", "Blues")
    return campaign


def add_map(campaign):
    campaign.sides.create(key="green", name="Greens", colour="#23864a", emblem="leaf")
    store_map(campaign, read_scenario(SCENARIO).provinces, None)


def make_league(**house):
    """The cast on the small war's map, with no armies."""
    campaign = make_campaign(**house)
    add_map(campaign)
    cast = seat_cast(campaign)
    mastering.start(cast.master)
    tick(campaign)
    return cast


def make_duel(terrain="", **house):
    cast = seat_cast(make_campaign(**house))
    mastering.start(cast.master)
    return open_duel(cast, terrain)


def open_duel(cast, terrain=""):
    sides = cast.player.side, cast.enemy.side
    duel = Duel(cast, opening.open_invasion(cast.master, *sides, "Northmark", terrain))
    tick(cast.campaign)
    return duel


def picture(name="shot.png", size=(64, 48)):
    output = BytesIO()
    Image.new("RGB", size, "teal").save(output, "PNG")
    return SimpleUploadedFile(name, output.getvalue())


class Duel:
    """One invasion, always read afresh."""

    def __init__(self, cast, invasion):
        self.cast, self.campaign, self.pk = cast, cast.campaign, invasion.pk

    @property
    def invasion(self):
        return self.campaign.invasions.get(pk=self.pk)

    @property
    def ladder(self):
        return self.invasion.ladder

    @property
    def battle(self):
        return Battle.objects.with_parties().get(pk=self.invasion.battle_id)

    def seat(self, role):
        return self.cast.player if role == Role.INVADER else self.cast.enemy

    def player(self, side="red"):
        return self.battle.party(side).active_players[0]

    def pick(self, name="Crossroads"):
        invasion, field = self.invasion, self.campaign.battlefields.get(name=name)
        seat = self.seat(invasion.position.movers[0])
        choosing.pick_map(seat, invasion, invasion.step_key, field)

    def prepare(self, counterattack=False):
        """Make every choice that stands before the next battle."""
        while (invasion := self.invasion).step != InvasionStep.BATTLE:
            if invasion.step == InvasionStep.MAP:
                self.pick()
            elif invasion.step == InvasionStep.COUNTERATTACK:
                seen = invasion.step_key
                choosing.decide_counterattack(self.cast.enemy, invasion, seen, counterattack)
            else:
                seat = self.seat(invasion.position.movers[0])
                choosing.propose_garrisons(seat, invasion, invasion.ladder.rules.garrisons)

    def report(self, outcome, minutes=60, **more):
        self.prepare()
        minutes = None if self.ladder.is_series else minutes
        data = codec.dump(InvasionReport(outcome=Outcome(outcome), minutes=minutes, **more))
        playing.report(self.player(), self.battle, data, "", self.battle.revision)

    def confirm(self):
        playing.confirm(self.player("blue"), self.battle, self.battle.revision)

    def fight(self, *outcomes):
        for outcome in outcomes:
            self.report(outcome)
            self.confirm()
            tick(self.campaign)
