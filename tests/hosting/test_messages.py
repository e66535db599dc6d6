import gettext
import json
import os
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaign.hosting.catalogues import compiling
from tests.support.programs import require


class Project:
    def __init__(self, root):
        self.root = root
        for name in ("ui", "map", "readers", "rules", "rules/grid"):
            self.write(f"campaign/{name}/__init__.py", "")
        self.write("accounts/__init__.py", "")
        (root / "templates").mkdir()

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
        return path

    def po(self, folder):
        return self.root / folder / "locale/ru/LC_MESSAGES/django.po"

    def russian(self, folder):
        with self.po(folder).with_suffix(".mo").open("rb") as file:
            return gettext.GNUTranslations(file)

    def run(self, *arguments):
        call_command("messages", *arguments, stdout=(output := StringIO()))
        return output.getvalue()

    def fill(self, translations, *apps):
        return self.run(*apps, "--fill", self.write("fill.json", json.dumps(translations)))

    def complaints(self):
        with pytest.raises(CommandError, match="need work"):
            call_command("messages", "--check", stdout=(output := StringIO()))
        return output.getvalue()


@pytest.fixture
def project(tmp_path, monkeypatch):
    require("xgettext")
    monkeypatch.setattr(compiling, "ROOT", tmp_path)
    return Project(tmp_path)


def test_texts_are_extracted_filled_and_compiled_in_one_step(project):
    project.write("campaign/map/views.py", 'pgettext_lazy("order", "March"); _(NAMES["key"])')
    project.write(
        "templates/map/page.html",
        """{% translate "It's 5%" %} {% include "x" with a=_("Fort") %} _("plain text")
        {% blocktranslate count n=1 trimmed %}{{ n }}
          army{% plural %}{{ n }} armies{% endblocktranslate %}""",
    )
    armies = ["%(n)s армия", "%(n)s армии", "%(n)s армий"]
    given = {"order\x04March": "Марш", "It's 5%%": "Это 5%%", "Fort": "Крепость"}

    assert project.fill(given | {"%(n)s army": armies}) == "4 texts, 0 to mend.\n"

    russian = project.russian("campaign/map")
    assert russian.pgettext("order", "March") == "Марш"
    assert [russian.ngettext("%(n)s army", "", n) for n in (21, 3, 11)] == armies
    assert project.run("--check") == "4 texts, 0 to mend.\n"
    assert "#" not in project.po("campaign/map").read_text()


@pytest.mark.parametrize(
    ("source", "folder"),
    [
        ("templates/base.html", "campaign/ui"),
        ("templates/admin/index.html", "campaign/ui"),
        ("templates/admin/map/army/change_form.html", "campaign/map"),
        ("templates/allauth/layouts/base.html", "accounts"),
        ("campaign/readers/tables/cells.py", "campaign/readers"),
        ("campaign/rules/dice.py", "campaign/rules"),
        ("campaign/rules/grid/moves.py", "campaign/rules/grid"),
    ],
)
def test_a_text_goes_to_one_catalogue(project, source, folder):
    python = "gettext_noop('Hold')"
    project.write(source, python if source.endswith(".py") else "{% translate 'Hold' %}")
    assert 'untranslated: "Hold"' in project.run()
    assert compiling.sources(project.root) == [project.po(folder)]


def test_a_known_text_is_prefilled_and_may_not_be_translated_two_ways(project):
    project.write("campaign/map/a.py", "_('Fort')")
    project.fill({"Fort": "Крепость"})
    project.write("campaign/ui/a.py", "_('Fort')")
    project.run("ui")
    assert project.russian("campaign/ui").gettext("Fort") == "Крепость"
    project.fill({"Fort": "Форт"}, "ui")
    assert 'ui: translated differently in map: "Fort"' in project.complaints()


def test_a_text_that_moves_to_another_app_takes_its_russian_along(project):
    old = project.write("templates/map/page.html", "{% translate 'Fort' %}")
    project.fill({"Fort": "Крепость"})
    old.unlink()
    project.write("campaign/rules/grid/a.py", "_('Fort')")
    assert project.run() == "1 texts, 0 to mend.\n"
    assert project.russian("campaign/rules/grid").gettext("Fort") == "Крепость"
    assert "Fort" not in project.po("campaign/map").read_text()


def test_a_broken_template_is_named(project):
    project.write("templates/map/page.html", "{% blocktranslate %}{% if a %}")
    with pytest.raises(CommandError, match=r"templates/map/page\.html"):
        project.run()


def test_without_gettext_the_command_says_so_and_compiling_still_works(project, monkeypatch):
    project.write("campaign/map/a.py", "_('Fort')")
    project.fill({"Fort": "Форт"})
    project.po("campaign/map").with_suffix(".mo").unlink()
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CommandError, match="GNU gettext"):
        project.run()
    compiling.compile_stale(project.root)
    assert project.russian("campaign/map").gettext("Fort") == "Форт"


def test_check_finds_stale_and_fuzzy_entries_and_changes_nothing(project):
    project.write("campaign/map/a.py", "_('Fort'); _('Old')")
    project.fill({"Fort": "Крепость", "Old": "Старое"})
    project.write("campaign/map/a.py", "_('Fort'); _('New')")
    path = project.po("campaign/map")
    fuzzy = path.read_text().replace('msgid "Fort"', '#, fuzzy\nmsgid "Fort"')
    path.write_text(fuzzy)
    assert project.complaints().splitlines()[:3] == [
        'map: not in the catalogue: "New"',
        'map: no longer used: "Old"',
        'map: untranslated: "Fort"',
    ]
    assert path.read_text() == fuzzy


@pytest.mark.parametrize(
    ("text", "wrong"),
    [("%(a)s won", "%(b)s"), ("%s and %s", "%s"), ("{a} won", "победа"), ("%(a)s%%", "%(a)s%")],
)
def test_check_finds_mismatched_placeholders(project, text, wrong):
    project.write("campaign/map/a.py", f"_({text!r})")
    project.fill({text: wrong})
    assert "placeholders differ" in project.complaints()


@pytest.mark.parametrize("given", [{"coin": "монета"}, {"coin": 3}, ["coin"]])
def test_a_bad_fill_file_writes_nothing(project, given):
    project.write("campaign/map/a.py", "ngettext('coin', 'coins', n)")
    with pytest.raises(CommandError, match=r"three forms|not text|must hold"):
        project.fill(given)
    assert compiling.sources(project.root) == []


def test_an_edited_catalogue_is_compiled_again(project):
    project.write("campaign/map/a.py", "_('Fort')")
    project.fill({"Fort": "Форт"})
    path = project.po("campaign/map")
    path.write_text(path.read_text().replace("Форт", "Крепость"))
    os.utime(path.with_suffix(".mo"), (0, 0))
    compiling.compile_stale(project.root)
    assert project.russian("campaign/map").gettext("Fort") == "Крепость"


def test_a_starting_points_texts_reach_the_catalogue(project):
    project.write("campaign/map/starting_points/raid.yaml", "name: Raid\nsummary: It's brief — go.")
    assert "It's brief — go." in project.complaints()
    project.fill({"Raid": "Набег", "It's brief — go.": "Это ненадолго."})
    assert project.russian("campaign/map").gettext("Raid") == "Набег"
