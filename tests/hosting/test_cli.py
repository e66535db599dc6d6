import os
import subprocess

import pytest

from tests.support.installation import VOEVODA


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--help"], 0, "  serve "),
        (["serve", "--help"], 0, "--demo"),
        (["srve"], 1, "Did you mean serve?"),
        (["backup"], 1, "There is no site in"),
        (["serve", "--data"], 1, "--data needs a folder"),
    ],
)
def test_a_command_that_stores_nothing_leaves_nothing(installation, arguments, code, words):
    result = installation.run(*arguments, check=False)
    assert result.returncode == code
    assert words in result.stdout + result.stderr
    assert list(installation.folder.iterdir()) == []


def test_replay_does_not_load_django(installation):
    installation.env["PYTHONPROFILEIMPORTTIME"] = "1"
    result = installation.run("replay", "--help")
    assert "usage: voevoda replay" in result.stdout
    assert "campaign.rules" in result.stderr
    assert "django" not in result.stderr
    assert list(installation.folder.iterdir()) == []


def test_a_reader_that_stops_early_gets_no_traceback(installation):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [*VOEVODA, "replay", "missing.yaml"]
        result = subprocess.run(
            command, env=installation.env, stdout=pipe, stderr=subprocess.PIPE, check=False
        )
    assert (result.returncode, result.stderr) == (1, b"")


def test_any_command_takes_the_data_folder(installation):
    result = installation.run("--data", "club", "changepassword", "anna", check=False)
    assert "Set it up with `voevoda prepare`" in result.stderr
    assert [path.name for path in installation.folder.iterdir()] == ["club"]


def test_an_empty_postgresql_is_explained(installation, postgres):
    installation.env["DATABASE_URL"] = postgres.url_of(postgres.create_database())
    said = installation.run("changepassword", "anna", check=False).stderr
    assert said.endswith("does not exist. Set it up with `voevoda prepare`.\n")
