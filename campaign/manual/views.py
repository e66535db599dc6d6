from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.audience import for_anyone
from campaign.manual import pages

TABS = {"guides/player": _("For players"), "guides/master": _("For masters")}


@for_anyone
@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in pages.files():
        raise Http404
    language = get_language()[:2]
    shown = pages.read(name, language)
    context = {"page": shown, "name": name, "tabs": TABS, "is_foreign": shown.language != language}
    return render(request, "manual/page.html", context)
