from typing import cast

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts import actions
from accounts.audience import for_anyone, for_signed_in
from accounts.forms import ProfileForm
from accounts.models import User
from accounts.profile import links


@for_signed_in
def profile(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ProfileForm(request.POST if request.method == "POST" else None, user)
    if not form.is_valid():
        return render(request, "accounts/profile.html", {"form": form, "links": links()})
    actions.edit_profile(user, **form.cleaned_data)
    response = redirect("accounts:profile")
    # The cookie holds an earlier choice, which would pass for the browser's own language.
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
    with translation.override(user.language or translation.get_language_from_request(request)):
        messages.success(request, _("Your profile is saved."))
    return response


@for_anyone
@require_POST
def language(request: HttpRequest) -> HttpResponse:
    chosen = request.POST.get("language", "")
    if isinstance(request.user, User) and chosen in dict(settings.LANGUAGES):
        actions.choose_language(request.user, chosen)
    return set_language(request)
