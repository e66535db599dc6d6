from django.urls import include, path

from campaign.provinces.battles.views import retreat, wounded
from campaign.provinces.orders.views import following, gifts, panels, saving
from campaign.provinces.views import image
from campaign.provinces.wizard import import_views
from campaign.provinces.wizard import views as wizard

app_name = "provinces"

# An army's key comes from a scenario and may hold a slash, so it goes last.
sheet_patterns = [
    path("follow/", following.follow, name="follow"),
    path("province/", panels.province, name="province"),
    path("army/<path:key>/", panels.army, name="army"),
    path("scouts/<path:key>/", panels.scouts, name="scouts"),
    path("regrouping/<path:key>/", panels.regrouping, name="regrouping"),
    path("splitting/<path:key>/", panels.splitting, name="splitting"),
    path("merging/<path:key>/", panels.merging, name="merging"),
    path("recruiting/", panels.recruiting, name="recruiting"),
    path("order/<path:key>/", saving.order, name="order"),
    path("regroup/<path:key>/", saving.regroup, name="regroup"),
    path("split/<path:key>/", saving.split, name="split"),
    path("merge/<path:key>/", saving.merge, name="merge"),
    path("rename/<path:key>/", saving.rename, name="rename"),
    path("name-hero/<path:key>/", saving.name_hero, name="name_hero"),
    path("recruit/", saving.recruit, name="recruit"),
    path("giving/", gifts.giving, name="giving"),
    path("give/", gifts.give, name="give"),
    path("undo/", saving.undo, name="undo"),
    path("ready/", saving.ready, name="ready"),
]

wizard_patterns = [
    path("units/", wizard.units, name="units"),
    path("units/list/", wizard.unit_list, name="unit_list"),
    path("units/import/", import_views.import_units, name="import_units"),
    path("armies/", wizard.armies, name="armies"),
    path("armies/army/", wizard.army, name="edit_army"),
    path("armies/import/", import_views.import_roster, name="import_roster"),
    path("forces/", wizard.forces, name="forces"),
    path("forces/army/", wizard.army_in_points, name="edit_force"),
]

urlpatterns = [
    path("c/<slug:campaign>/desk/setup/", include(wizard_patterns)),
    path("c/<slug:campaign>/orders/", include(sheet_patterns)),
    path("c/<slug:campaign>/map/image/", image, name="image"),
    path("c/<slug:campaign>/battles/<slug:battle_key>/ruling/wounded/", wounded, name="wounded"),
    path("c/<slug:campaign>/battles/<slug:battle_key>/retreat/", retreat, name="retreat"),
]
