from collections import Counter

from campaign.rules.dice import Dice, seed_hash


def test_a_roll_depends_on_the_seed_and_its_name_alone():
    names = [f"march.r{number}" for number in range(30)]
    forwards = {name: Dice("one").roll(name) for name in names}
    assert forwards == {name: Dice("one").roll(name) for name in reversed(names)}
    assert forwards != {name: Dice("two").roll(name) for name in names}


def test_every_face_comes_up_about_as_often():
    faces = Counter(Dice("fair").roll(str(number)).value for number in range(10_000))
    assert sorted(faces) == list(range(1, 21))
    assert all(420 < times < 580 for times in faces.values())


def test_a_roll_at_the_target_succeeds():
    dice = Dice(fixed={"march.r1": 10})
    assert dice.roll("march.r1", target=10).succeeded
    assert not dice.roll("march.r1", target=9).succeeded


def test_the_published_hash_is_plain_sha256():
    assert seed_hash("abc").startswith("ba7816bf8f01cfea")
