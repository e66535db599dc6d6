"""The demo's invasion: the newcomer holds the last fortress, two days into its siege."""

from datetime import timedelta

from django.db.models import F
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.battles.actions import playing
from campaign.core.models import Campaign, Membership
from campaign.core.rulesets import ruleset_of
from campaign.invasions.actions import choosing, opening
from campaign.invasions.battlefields import misfit_rank
from campaign.invasions.house_rules import HouseRules
from campaign.invasions.league import RULESET
from campaign.invasions.models import Invasion
from campaign.invasions.position import InvasionReport, InvasionStep
from campaign.invasions.ruleset import two_sides
from campaign.notifications.models import Notification
from campaign.rules import codec
from campaign.rules.invasion import Outcome
from campaign.rules.score import ScoreFor
from campaign.rules.terrain import Terrain
from campaign.turns.actions import mastering
from campaign.turns.actions.advancing import advance

# Outcome, minutes, and whether the defender had declared a counterattack.
HISTORY = (
    (Outcome.INVADER, 74, False),
    (Outcome.TIME, 90, False),
    (Outcome.INVADER, 81, False),
    (Outcome.INVADER, 66, False),
    (Outcome.TIME, 120, False),
    (Outcome.DEFENDER, 97, True),
    (Outcome.INVADER, 58, False),
    (Outcome.INVADER, 112, False),
    (Outcome.INVADER, 49, False),
    (Outcome.INVADER, 103, False),
    (Outcome.INVADER, 118, False),
    (Outcome.INVADER, 71, False),
    (Outcome.TIME, 90, False),
    (Outcome.TIME, 90, False),
)
BETWEEN_BATTLES = timedelta(days=3)
# By default only a conquest scores, and the standings would show 0 : 0 until the very end.
HOUSE_RULES = HouseRules(
    choice_hours=30 * 24, battle_days=30, score_for=ScoreFor(win=1), is_public=True
)


def create_demo(master: User, player: User, language: str) -> Campaign:
    with translation.override(language):
        campaign = Campaign.objects.create(
            name=_("The Fall of Highmark"),
            description=_(
                "A demo. You defend Highmark, and the site plays the invader. Hold or "
                "counterattack, report any result you like, and watch the front move."
            ),
            ruleset=RULESET,
            sends_mail=False,
        )
        ruleset_of(campaign).load(campaign, {"ruleset": RULESET})
        invader, defender = two_sides(campaign, _("Iron Horde"), _("Crown of Highmark"))
        place = _("Highmark")
    campaign.rules, invader.is_automated = codec.dump(HOUSE_RULES), True
    campaign.save()
    invader.save()
    masters_seat = campaign.seats.create(user=master, role=Membership.Role.MASTER)
    seat = campaign.seats.create(user=player, side=defender)
    mastering.start(masters_seat)
    invasion = opening.open_invasion(masters_seat, invader, defender, place, Terrain.HILLS)
    choosing.propose_garrisons(seat, invasion, (9, 6, 2))
    for outcome, minutes, counterattack in HISTORY:
        _prepare(seat, invasion, counterattack)
        _fight(seat, invasion, InvasionReport(outcome=outcome, minutes=minutes))
    _move_into_the_past(invasion)
    campaign.refresh_from_db()
    return campaign


def _prepare(seat: Membership, invasion: Invasion, counterattack: bool) -> None:
    invasion.refresh_from_db()
    if invasion.step == InvasionStep.COUNTERATTACK:
        choosing.decide_counterattack(seat, invasion, invasion.step_key, counterattack)
    elif invasion.step == InvasionStep.MAP:
        used = [ground.key for ground in invasion.position.maps.values()]
        unused = invasion.campaign.battlefields.exclude(key__in=used).filter(is_standard=False)
        field = min(unused, key=lambda field: misfit_rank(invasion, field))
        choosing.pick_map(seat, invasion, invasion.step_key, field)


def _fight(seat: Membership, invasion: Invasion, report: InvasionReport) -> None:
    battle = invasion.battles.open().get()
    playing.report(seat, battle, codec.dump(report), "", battle.revision)
    advance(invasion.campaign_id)


def _move_into_the_past(invasion: Invasion) -> None:
    """The history was played in a moment, but should read like a season's."""
    results = list(invasion.results.all())
    for ago, result in enumerate(reversed(results)):
        shift = ago * BETWEEN_BATTLES
        invasion.results.filter(pk=result.pk).update(at=F("at") - shift)
        invasion.battles.filter(pk=result.battle_id or 0).update(
            opened_at=F("opened_at") - shift - BETWEEN_BATTLES, settled_at=F("settled_at") - shift
        )
    news = Notification.objects.filter(seat__campaign=invasion.campaign_id)
    news.exclude(cause__contains=results[-1].key).delete()
