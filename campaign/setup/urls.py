from django.urls import include, path

from campaign.setup.views import (
    archiving,
    creating,
    editor,
    latecomers,
    maps,
    rulebook,
    steps,
    teams,
    words,
)

app_name = "setup"

wizard_patterns = [
    path("sides/", steps.sides, name="sides"),
    path("sides/add/", latecomers.add_side, name="add_side"),
    path("map/", maps.sources, name="map"),
    path("map/deal/", maps.deal, name="deal"),
    path("editor/", editor.editor, name="editor"),
    path("editor/drawing/", editor.drawing, name="drawing"),
    path("editor/province/", editor.province, name="province"),
    path("editor/tap/", editor.tap, name="tap"),
    path("schedule/", steps.schedule, name="schedule"),
    path("schedule/deadlines/", steps.deadlines, name="deadlines"),
    path("rules/", steps.house_rules, name="house_rules"),
    path("teams/", teams.teams, name="teams"),
    path("game/", words.own_words, name="words"),
    path("people/", steps.people, name="people"),
    path("start/", steps.start, name="start"),
    path("delete/", steps.delete, name="delete"),
]

urlpatterns = [
    path("new/", creating.new, name="new"),
    path("new/file/", creating.from_file, name="from_file"),
    path("archive/", archiving.archived, name="archived"),
    path("archive/<slug:key>/delete/", archiving.delete_for_good, name="delete_for_good"),
    path("c/<slug:campaign>/desk/next-season/", creating.next_season, name="next_season"),
    path("c/<slug:campaign>/desk/archive/", archiving.archive, name="archive"),
    path("c/<slug:campaign>/desk/bring-back/", archiving.bring_back, name="bring_back"),
    path("c/<slug:campaign>/rules/", rulebook.rules, name="rules"),
    path("c/<slug:campaign>/desk/setup/", include(wizard_patterns)),
]
