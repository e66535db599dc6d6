import re
from io import StringIO

import pytest
from django.contrib.auth import authenticate
from django.core.management import call_command

from accounts.models import User
from campaign.battles.models import Battle
from campaign.core.knowledge import view_of
from campaign.core.models import Campaign, Turn
from campaign.core.rulesets import RULESETS
from campaign.diplomacy.models import Offer
from campaign.map.world import world_of
from campaign.notifications.models import Notification
from campaign.provinces import banners_demo
from campaign.provinces import demo as provinces
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.setup.demo import install
from campaign.setup.management.commands.demo import machine_language
from tests.support.cast import make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def demo(monkeypatch):
    """Runs the command, with no history to play, and gives what it printed."""
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setattr(provinces, "TURNS_PLAYED", 0)
    monkeypatch.setattr(install, "DEMOS", {"provinces": provinces.create_demo})

    def run(*arguments):
        call_command("demo", *arguments, stdout=(output := StringIO()))
        return output.getvalue()

    return run


def passwords(output):
    return dict(re.findall(r"sign in as (\S+) with the password (\S+)", output))


@pytest.mark.bots
def test_the_newcomer_has_money_a_history_and_enemies_in_reach():
    war = install.install("en")

    assert (war.turn.number, war.turn.phase) == (provinces.TURNS_PLAYED + 1, Turn.Phase.ORDERS)
    assert provinces.HISTORY_SEED not in war.turn.seed
    assert war.battles.filter(status=Battle.Status.SETTLED, parties__key="humans").count() >= 2
    assert not war.battles.open().exists()
    assert set(Campaign.objects.values_list("ruleset", flat=True)) == set(RULESETS)
    assert not Notification.objects.filter(read_at=None).exists()
    assert not war.sides.filter(is_out=True).exists()
    assert Offer.objects.open_in(war).delivered().get().to.key == "humans"
    view = codec.load(rules.View, view_of(war.turn, "humans"))
    plan = rules.plan(world_of(war), view)
    assert plan.treasury >= 200 and plan.recruiting_places()
    targets = {option.target for army in plan.armies for option in plan.options(army)}
    assert {view.owners.get(target) for target in targets} - {None, "humans"}


@pytest.mark.bots
def test_the_war_in_points_has_a_history_and_goes_on_without_its_master():
    war = banners_demo.create_demo(make_user("Master"), player := make_user("Player"), "ru")
    seat = war.seats.get(user=player)
    assert (war.turn.number, war.turn.phase) == (banners_demo.TURNS_PLAYED + 1, Turn.Phase.ORDERS)
    assert war.battles.counted().filter(parties__side=seat.side).exists()
    assert not war.units.exists() and not war.sides.filter(is_out=True).exists()
    assert "раундов" in war.own_words.briefing
    provinces.give_orders(seat)
    provinces.fight(seat)
    war.refresh_from_db()
    assert war.turn.number == banners_demo.TURNS_PLAYED + 2


@pytest.mark.bots
def test_the_war_goes_on_without_its_master():
    war = provinces.create_demo(make_user("Master"), player := make_user("Player"), "en")
    seat = war.seats.get(user=player)
    for _ in range(3):
        provinces.give_orders(seat)
        provinces.fight(seat)
    war.refresh_from_db()
    assert war.turn.number == provinces.TURNS_PLAYED + 4


def test_a_second_run_adds_nothing_and_says_the_same(demo, monkeypatch):
    first = demo()
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    assert demo() == first
    assert (Campaign.objects.count(), User.objects.count()) == (1, 2)
    assert Campaign.objects.get().get_absolute_url() in first
    assert len(set(passwords(first).values())) == 2
    for name, password in passwords(first).items():
        assert authenticate(username=name, password=password).username == name


def test_a_changed_password_is_left_alone(demo):
    demo()
    player = User.objects.get(username="player")
    player.set_password("my very own")
    player.save()
    output = demo()
    assert list(passwords(output)) == ["master"]
    assert "voevoda changepassword player" in output
    assert authenticate(username="player", password="my very own")


def test_a_real_account_of_the_same_name_is_left_alone(demo):
    real = make_user("Master")
    assert sorted(passwords(demo())) == ["master2", "player"]
    assert authenticate(username="master", password="password") == real
    assert not real.seats.exists()


def test_a_russian_demo_joins_the_english_one_under_the_same_accounts(demo):
    assert "voevoda demo --language ru" in demo()
    assert "--language" not in demo("--language", "ru")
    war = install.installed()["ru"]
    names = [war.name, *(row.name for row in (*war.sides.all(), *war.provinces.all()))]
    assert not re.search("[A-Za-z]", "".join(names))
    assert User.objects.count() == 2


@pytest.mark.parametrize(
    ("name", "language"), [("ru_RU.UTF-8", "ru"), ("de_DE", "en"), ("C", "en")]
)
def test_the_language_follows_the_machine(monkeypatch, name, language):
    monkeypatch.setenv("LC_ALL", name)
    assert machine_language() == language
