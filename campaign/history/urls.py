from django.urls import include, path

from campaign.history.views import amending, dice, mending, replay

app_name = "history"

campaign_patterns = [
    path("history/", replay.replay, name="replay"),
    path("history/battles/", replay.chronicle, name="chronicle"),
    path("history/dice/", dice.seeds, name="seeds"),
    path("history/dice/<slug:key>/", dice.rolls, name="rolls"),
    path("desk/preview/", mending.preview, name="preview"),
    path("desk/roll-back/", mending.roll_back, name="roll_back"),
    path("desk/export/", mending.export, name="export"),
    path("desk/amend/", amending.amendable, name="amendable"),
    path("desk/amend/<slug:battle_key>/", amending.amend, name="amend"),
    path("desk/amend/<slug:battle_key>/report/<int:index>/", amending.report, name="amend_report"),
    path("desk/amend/<slug:battle_key>/verdict/", amending.verdict, name="amend_verdict"),
    path("desk/amend/<slug:battle_key>/discard/", amending.discard, name="amend_discard"),
]

urlpatterns = [path("c/<slug:campaign>/", include(campaign_patterns))]
