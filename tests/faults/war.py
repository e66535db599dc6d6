"""A short war whose every roll is fixed, so that a disturbed run can be held against a calm one."""

from django.utils import timezone

from campaign.battles.actions import playing
from campaign.battles.models import Battle
from campaign.core.models import Campaign, Membership, Report, Step, Turn, View
from campaign.core.rulesets import ruleset_of
from campaign.provinces.orders import actions as orders
from campaign.turns.actions import mastering
from campaign.turns.actions.advancing import advance
from tests.support.cast import make_seat
from tests.support.programs import wait_until
from tests.support.war import SCENARIO, attack

LAST_TURN = 3
# Only a bound: nothing waits this long unless it has failed.
PATIENCE = 300


class War:
    """A person plays red, and the site the others. Nothing here takes a step: workers do."""

    def __init__(self, name="Disturbed"):
        campaign = Campaign.objects.create(
            name="The War",
            ruleset="provinces",
            schedule="interval",
            resolve_when_ready=False,
            supplied_seed="faults",
        )
        ruleset_of(campaign).load(campaign, SCENARIO | {"rules": {"last_turn": LAST_TURN}})
        campaign.sides.exclude(key="red").update(is_automated=True)
        self.pk = campaign.pk
        self.master = make_seat(campaign, f"{name}Master", role=Membership.Role.MASTER)
        self.player = make_seat(campaign, f"{name}Player", "red")
        mastering.start(self.master)

    @property
    def campaign(self):
        return Campaign.objects.select_related("turn").get(pk=self.pk)

    @property
    def steps(self):
        return Step.objects.filter(turn__campaign=self.pk)

    def end_orders(self):
        """Red attacks on the first turn, and holds afterwards."""
        turn = self.campaign.turn
        if turn.number == 1:
            orders.give_order(self.player, turn.key, "r1", attack("d"))
        mastering.resolve_now(self.master, mastering.phase_key(turn), "Everyone is ready")

    def play_on(self, until_turn=None):
        """Do what the people owe. Says whether the war has ended, or has reached that turn."""
        campaign = self.campaign
        turn = campaign.turn
        if campaign.has_ended or turn.number == until_turn:
            return True
        if turn.phase == Turn.Phase.ORDERS and turn.orders_due > timezone.now():
            self.end_orders()
        for battle in turn.battles.open().filter(parties__players=self.player):
            if battle.status == Battle.Status.FIGHTING:
                playing.offer_dice(self.player, battle)
        return False

    def play(self, until_turn=None, meanwhile=lambda: None):
        def has_arrived():
            meanwhile()
            return self.play_on(until_turn)

        wait_until(has_arrived, PATIENCE, "the war to go on")

    def record(self):
        """All that the war has stored, but for times and random keys."""
        campaign = self.campaign
        ruleset = ruleset_of(campaign)
        reports = Report.objects.filter(step__in=self.steps).order_by("step", "audience")
        views = View.objects.filter(turn__campaign=campaign).order_by("turn", "phase", "audience")
        return {
            "state": ruleset.read_state(campaign),
            "steps": list(self.steps.values_list("turn__number", "kind", "given", "after")),
            "reports": list(reports.values_list("audience", "events")),
            "views": list(views.values_list("audience", "data")),
            "battles": list(campaign.battles.order_by("pk").values_list("subject", "status")),
            "inbox": sorted(self.player.notifications.values_list("topic", flat=True)),
            "failures": (campaign.failures, campaign.set_aside_at),
        }


def undisturbed_record():
    """The same war, with every step taken once, in this process."""
    war = War("Calm")
    war.play(meanwhile=lambda: advance(war.pk))
    record = war.record()
    assert record["battles"]
    assert len(record["steps"]) == 1 + 2 * LAST_TURN
    return record
