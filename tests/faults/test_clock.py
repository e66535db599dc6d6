"""The clock is set back, or jumps forward and comes back."""

from datetime import timedelta
from unittest.mock import Mock

from django.utils import timezone

from campaign.celery import app
from campaign.core import outages
from campaign.core.locking import wake
from campaign.core.models import Campaign
from campaign.core.tasks import sweep
from campaign.hosting import beat
from tests.support.cast import tick
from tests.support.war import fight

HOUR, MONTH = timedelta(hours=1), timedelta(days=30)


def test_sweeps_are_queued_by_elapsed_time(time_machine, monkeypatch, settings):
    scheduler = beat.SteadyScheduler(app)
    scheduler.producer, scheduler.apply_entry = None, Mock()
    for elapsed, sweeps in ((0, 1), (1, 1), (settings.SWEEP_SECONDS, 2)):
        monkeypatch.setattr(beat, "monotonic", Mock(return_value=elapsed))
        assert 0 < scheduler.tick() <= settings.SWEEP_SECONDS
        assert scheduler.apply_entry.call_count == sweeps
        time_machine.move_to(timezone.now() - HOUR)
    assert settings.CELERY_BEAT_SCHEDULER == "campaign.hosting.beat:SteadyScheduler"


def test_work_that_was_due_stays_due_when_the_clock_is_set_back(cast, client, time_machine):
    sweep()
    wake(cast.campaign)
    time_machine.move_to(timezone.now() - HOUR)
    assert "clock" in client.get("/healthz").json()["sweep"]["fault"]
    sweep()
    assert Campaign.objects.get(pk=cast.campaign.pk).due_at <= timezone.now()
    assert client.get("/healthz").status_code == 200


def run_at(time_machine, cast, moment):
    time_machine.move_to(moment, tick=False)
    sweep()
    tick(cast.campaign)
    return outages.open_deadlines(cast.campaign)


def test_deadlines_come_back_with_the_clock(cast, time_machine, client_of):
    now = timezone.now()
    deadlines = run_at(time_machine, cast, now)
    for jump in (MONTH, 2 * MONTH):
        assert run_at(time_machine, cast, now + jump) == [now + jump + outages.LONGEST_GRACE]
    assert run_at(time_machine, cast, now + HOUR) == deadlines
    assert run_at(time_machine, cast, now + HOUR) == deadlines
    assert client_of(cast.player).get("/inbox/").text.count("have been put back") == 1


def test_a_battle_gets_its_own_deadline_back(cast, time_machine):
    battle = fight(cast)
    battle.due_at += HOUR
    battle.save()
    now = timezone.now()
    deadlines = run_at(time_machine, cast, now)
    assert len(set(deadlines)) > 1
    assert min(run_at(time_machine, cast, now + MONTH)) > now + MONTH
    assert run_at(time_machine, cast, now) == deadlines


def test_a_deadline_that_has_really_passed_meanwhile_keeps_its_grace(cast, time_machine):
    (deadline,) = run_at(time_machine, cast, timezone.now())
    run_at(time_machine, cast, deadline + MONTH)
    back = deadline + HOUR
    assert run_at(time_machine, cast, back) == [back + outages.LONGEST_GRACE]
