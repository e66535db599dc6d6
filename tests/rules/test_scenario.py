import json
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.replay import main
from campaign.rules import document, scenario
from campaign.rules.errors import RuleError

ROOT = Path(__file__).parents[2]


def play(text):
    return scenario.replay(scenario.read(text.encode()))


@pytest.mark.parametrize("text", ['{"name": "Осада"}', "name: Осада\r\n", "{name: Осада}"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_any_unicode_encoding_is_read(text, encoding):
    assert scenario.read(text.encode(encoding)) == {"name": "Осада"}


@pytest.mark.parametrize(
    "key",
    ["no", "On", "true", "True", "7", "007", "+1", "1.10", "1.5", "1e3", "1:30", "2026-01-01"],
)
def test_an_id_stays_as_it_was_written(key):
    output = play(f"""
        ruleset: grid
        sides:
          {key}:
        board:
          width: 1
          height: 1
          forts:
            keep:
              at: [0, 0]
              owner: {key}
    """)
    assert output["forts"] == {"keep": key}


def test_yes_and_no_are_flags_where_a_flag_is_meant():
    battle = "ruleset: invasion\nbattles: [{outcome: invader, crossings_taken: %s}]"
    assert [play(battle % word)["stage"] for word in ("yes", "No")] == [2, 1]


def test_aliases_and_merge_keys_are_read():
    data = b"a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\nc: *a"
    assert scenario.read(data) == {
        "a": {"x": 1, "y": 2},
        "b": {"x": 1, "y": 3},
        "c": {"x": 1, "y": 2},
    }


def test_a_quoted_number_is_named():
    with pytest.raises(RuleError, match="cost: Write the number 10 without quotation marks"):
        play('{ruleset: provinces, units: {pike: {kind: hero, cost: "10"}}, provinces: {a: {}}}')


def multiplying_aliases():
    lines = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["k0: &k0 [1]", *lines]).encode()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "set of keys"),
        (b"[1]", "set of keys"),
        (b"a: 1\nb: 2\na: 3", "Line 3, column 1: The key “a” is given twice"),
        (b'{"a": 1, "a": 2}', "given twice"),
        (b"a: [1", "Not valid YAML or JSON"),
        (b"a: 1\n---\nb: 2", "a second starts here"),
        (b"[1]: 2", "A key must be a text"),
        (b"a: &a [*a]", "alias"),
        (b"a: !!set {}", "not allowed"),
        ("a: 1\nb:\xa0two\nc: {d: 1}".encode(), "Line 2 has a no-break space"),
        (b"<<: 1", "must name a set"),
        ("name: Осада".encode("cp1251"), "not UTF-8"),
        (b'{"a": "\\ud800"}', "not text"),
        (b"a: \x01", "not text"),
        pytest.param(b"[" * 100_000, "nested more than 40", id="deep JSON"),
        pytest.param(b'{"a":' * 50 + b"1" + b"}" * 50, "nested more than 40", id="nested JSON"),
        pytest.param(b"a: " + b"[" * 500, "nested more than 40", id="deep YAML"),
        pytest.param(b"a: &a 1\nb: [" + b"*a," * 10_001 + b"]", "10000 aliases", id="aliases"),
        pytest.param(multiplying_aliases(), "3000000 values", id="multiplying aliases"),
    ],
)
def test_a_broken_file_is_refused_in_words(data, words):
    with pytest.raises(RuleError, match=words):
        scenario.read(data)


def test_a_file_past_the_size_limit_is_refused():
    with pytest.raises(RuleError, match="larger than 32 MB"):
        scenario.read(b" " * (document.MAX_BYTES + 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: x", "ruleset: This is required."),
        ("ruleset: chess", "ruleset: Expected one of: provinces, invasion, grid."),
        ("{ruleset: invasion, batles: []}", "batles: There is no such key."),
        ("{ruleset: invasion, battles: time}", "battles: Expected a list."),
        ("{ruleset: invasion, battles: [time, 3]}", "battles[2]: Expected a set of keys."),
        (
            "{ruleset: invasion, rules: {garrison_holds: true}}",
            "rules.garrison_holds: Expected a whole number.",
        ),
        (
            "{ruleset: invasion, format: 2}",
            "format: The file has format 2; this version reads up to 1.",
        ),
    ],
)
def test_an_error_says_what_and_where(text, message):
    with pytest.raises(RuleError) as raised:
        play(text)
    assert str(raised.value) == message


def test_each_turn_has_dice_of_its_own():
    rolls = {scenario.turn_dice("", turn, {}).roll("initiative.r1").value for turn in range(1, 9)}
    assert len(rolls) > 1


def test_replay_prints_a_line_a_file_and_goes_on_after_an_error(tmp_path, capsys):
    good = tmp_path / "good.yaml"
    good.write_text("ruleset: invasion\nbattles: [invader]")
    assert main([str(tmp_path / "missing.yaml"), str(tmp_path), str(good)]) == 1
    missing, folder, played = map(json.loads, capsys.readouterr().out.splitlines())
    assert "missing.yaml: The file cannot be read" in missing["error"]
    assert "cannot be read" in folder["error"]
    assert played["stage"] == 2


def test_replay_needs_no_django(tmp_path):
    (path := tmp_path / "good.yaml").write_text("ruleset: invasion")
    code = (
        "import sys; from campaign.replay import main; "
        "sys.exit(main(sys.argv[1:]) or 'django' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, path], cwd=ROOT, check=True, capture_output=True)
