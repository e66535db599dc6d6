from django.urls import URLPattern, URLResolver, include, path

from campaign.invasions.views import files, masters, pages, quick_start, sides

app_name = "invasions"

invasion_patterns = [
    path("", pages.tracker_page, name="tracker"),
    path("map/", sides.pick_map, name="pick_map"),
    path("counterattack/", sides.counterattack, name="counterattack"),
    path("garrisons/", sides.garrisons, name="garrisons"),
    path("garrisons/accept/", sides.accept_garrisons, name="accept_garrisons"),
    path("give-up/", sides.give_up, name="give_up"),
    path("refuge/", sides.refuge, name="refuge"),
    path("ruling/undo/", masters.undo, name="undo"),
    path("ruling/garrisons/", masters.settle_garrisons, name="settle_garrisons"),
    path("ruling/extend/", masters.extend, name="extend"),
    path("ruling/end/", masters.end, name="end"),
    path("ruling/terms/", masters.terms, name="terms"),
    path("ruling/publish/", masters.publish, name="publish"),
]

campaign_patterns: list[URLPattern | URLResolver] = [
    path("", pages.invasion_list, name="list"),
    path("open/", masters.open_invasion, name="open"),
    path("declare/", sides.declare, name="declare"),
    path("claim/", sides.claim, name="claim"),
    path("battlefields/", files.battlefield_list, name="battlefields"),
    path("battlefields/new/", files.edit_battlefield, name="add_battlefield"),
    path("battlefields/<slug:field_key>/", files.edit_battlefield, name="edit_battlefield"),
    path(
        "battlefields/<slug:field_key>/delete/", files.delete_battlefield, name="delete_battlefield"
    ),
    path("battlefields/<slug:field_key>/picture/", files.picture, name="picture"),
    path("<slug:invasion_key>/", include(invasion_patterns)),
]

urlpatterns = [
    path("new/invasion/", quick_start.quick_invasion, name="quick_start"),
    path("c/<slug:campaign>/invasions/", include(campaign_patterns)),
    path("trackers/<slug:invasion_key>/", pages.public_page, name="public"),
    path(
        "trackers/<slug:invasion_key>/<slug:field_key>/",
        pages.public_picture,
        name="public_picture",
    ),
]
