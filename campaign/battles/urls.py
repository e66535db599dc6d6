from django.urls import include, path

from campaign.battles.views import (
    answering,
    arranging,
    club_night,
    files,
    lists,
    masters,
    players,
    talking,
)

app_name = "battles"

battle_patterns = [
    path("", players.battle_page, name="battle"),
    path("answer/", answering.answer, name="answer"),
    path("choose/", players.choose, name="choose"),
    path("report/", players.report, name="report"),
    path("report/other-half/", players.fill_in, name="fill_in"),
    path("confirm/", players.confirm, name="confirm"),
    path("dispute/", players.dispute, name="dispute"),
    path("dice/", players.dice, name="dice"),
    path("meeting/", arranging.propose, name="propose_meeting"),
    path("meeting/answer/", arranging.answer, name="answer_meeting"),
    path("hand-over/", arranging.hand_over, name="hand_over"),
    path("message/", talking.write_note, name="write_note"),
    path("attach/", files.attach, name="attach"),
    path("list/", lists.send_list, name="send_list"),
    path("ruling/", masters.ruling_page, name="ruling"),
    path("ruling/approve/", masters.approve, name="approve"),
    path("ruling/report/<int:index>/", masters.enter_report, name="enter_report"),
    path("ruling/players/<int:index>/", masters.reassign, name="reassign"),
    path("ruling/extend/", masters.extend, name="extend"),
    path("ruling/dice/", masters.roll_dice, name="roll_dice"),
    path("ruling/carry/", masters.carry_over, name="carry_over"),
]

urlpatterns = [
    path("c/<slug:campaign>/desk/club-night/", club_night.club_night, name="club_night"),
    path("c/<slug:campaign>/battles/", players.battle_list, name="list"),
    path("c/<slug:campaign>/battles/files/<slug:file_key>/", files.attachment, name="attachment"),
    path("c/<slug:campaign>/battles/files/<slug:file_key>/delete/", files.detach, name="detach"),
    path(
        "c/<slug:campaign>/battles/lists/<slug:list_key>/delete/",
        lists.withdraw_list,
        name="withdraw_list",
    ),
    path("army-lists/", lists.kept_lists, name="kept_lists"),
    path("c/<slug:campaign>/battles/<slug:battle_key>/", include(battle_patterns)),
]
