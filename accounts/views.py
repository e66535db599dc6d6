from http import HTTPStatus
from typing import Any, cast

from allauth.account.views import LoginView
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from django.views.i18n import set_language
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from accounts import actions
from accounts.audience import for_anyone, for_signed_in
from accounts.forms import CorrectAddressForm, ProfileForm, SignInForm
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


class CorrectAddressView(LoginView):  # type: ignore[misc]
    template_name = "accounts/correct_address.html"

    def get_form_class(self) -> Any:
        return CorrectAddressForm


correct_address = for_anyone(CorrectAddressView.as_view())


@for_anyone
@never_cache
@sensitive_post_parameters()
@rate_limit(action="login")  # type: ignore[untyped-decorator]
def sign_in_again(request: HttpRequest) -> HttpResponse:
    """Signs in without leaving the open page, and gives that page a new token for its forms."""
    if "HX-Request" not in request.headers:
        return redirect("account_login")
    data = request.POST if request.method == "POST" else None
    form = SignInForm(data, request=request, auto_id="again_%s")
    if request.user.is_anonymous:
        if not form.is_valid():
            return render(request, "accounts/_sign_in_again.html", {"form": form})
        onwards = form.login(request)
        if request.user.is_anonymous:  # his address is not confirmed, or he is barred
            return HttpResponseClientRedirect(onwards.url)
    response, person = HttpResponse(status=HTTPStatus.NO_CONTENT), {"person": request.user}
    if request.GET.get("reader", "") not in ("", str(request.user.pk)):
        # With no token, what one person typed cannot go out in another's name.
        text = _(
            "You are signed in as %(person)s, but this page was opened with another account. "
            "Reload it, or sign in with that account in another tab."
        )
        messages.error(request, text % person)
        return trigger_client_event(response, "signed-in")
    messages.success(request, _("You are signed in as %(person)s.") % person)
    return trigger_client_event(response, "signed-in", {"token": get_token(request)})
