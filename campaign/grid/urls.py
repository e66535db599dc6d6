from django.urls import URLPattern, URLResolver, include, path

from campaign.grid.views import cards, console, looking_back, playing, review

app_name = "grid"

squad_patterns = [
    path("", looking_back.log, name="log"),
    path("order/", playing.order, name="order"),
    path("edit/", review.squad, name="squad"),
    path("favour/", review.favour, name="favour"),
    path("remove/", review.remove, name="remove"),
    path("appoint/", console.appoint, name="appoint"),
    path("reinforce/", console.reinforce, name="reinforce"),
    path("card/issue/", cards.issue, name="issue_card"),
    path("card/revoke/", cards.revoke, name="revoke_card"),
]

campaign_patterns: list[URLPattern | URLResolver] = [
    path("version/", playing.version, name="version"),
    path("ready/", playing.ready, name="ready"),
    path("projector/", playing.projector, name="projector"),
    path("replay/", looking_back.replay, name="latest_replay"),
    path("replay/<int:number>/", looking_back.replay, name="replay"),
    path("review/", review.review, name="review"),
    path("review/paint/", review.paint, name="paint"),
    path("review/fort/<slug:cell>/", review.fort, name="fort"),
    path("review/fort/<slug:cell>/clear/", review.clear_fort, name="clear_fort"),
    path("review/resize/", review.resize, name="resize"),
    path("review/squad/", review.squad, name="new_squad"),
    path("console/", console.console, name="console"),
    path("console/result/<slug:battle_key>/", console.result, name="result"),
    path("console/reinforcements/", console.bring_in, name="bring_in"),
    path("cards/", cards.sheet, name="cards"),
    path("cards/issue/", cards.issue, name="issue_cards"),
    path("cards/mail-off/", console.mail_off, name="mail_off"),
    path("squads/<slug:slug>/", include(squad_patterns)),
]

urlpatterns = [
    path("c/<slug:campaign>/grid/", include(campaign_patterns)),
    path("card/<slug:token>/", cards.sign_in, name="sign_in"),
]
