"""Sending a form, as its page gave it, after somebody else has changed what it is about."""

import re
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import urlsplit

from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib import messages
from django.core.cache import cache
from django.db import transaction

from accounts.models import SitePolicy, User
from campaign.core.models import CampaignRow
from tests.support.wizard import FormReader

FORM = re.compile(r"<form\b([^>]*)>.*?</form>", re.DOTALL)
ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


@dataclass(frozen=True)
class Case:
    """`who` opens a form, types and presses; but first something happens `meanwhile`.

    That is a function, or what somebody else sends through the same form.
    """

    who: object
    url: str
    meanwhile: Callable | dict
    typed: dict = field(default_factory=dict)
    pressed: dict = field(default_factory=dict)
    # Where the form is, if not at its own address; and what is posted there to get it.
    page: str = ""
    asking: dict | None = None
    # A button that has no form: all that it sends is in `pressed`.
    is_bare: bool = False


def forms_for(url, response):
    """The fields of each form on a page that posts to this address, and whether htmx sends it."""
    here = response.wsgi_request.path
    for form in FORM.finditer(response.text):
        tag = dict(ATTRIBUTE.findall(form[1]))
        target = unescape(tag.get("hx-post") or tag.get("action", ""))
        posts = "hx-post" in tag or tag.get("method") == "post"
        targets = [urlsplit(target).path or here, *re.findall(r'formaction="([^"]*)"', form[0])]
        if posts and urlsplit(url).path in targets:
            outside = re.findall(rf'<input[^>]* form="{tag.get("id")}"[^>]*>', response.text)
            yield FormReader(form[0] + "".join(outside)).values, "hx-post" in tag


def shared_state():
    kinds = (CampaignRow, User, SitePolicy, EmailAddress)
    models = [model for model in apps.get_models() if issubclass(model, kinds)]
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    cache.clear()


def faults_of(case, client):
    page, before = case.page or case.url, shared_state()
    form, by_htmx = {}, True
    if not case.is_bare:
        shown = client.get(page) if case.asking is None else client.post(page, case.asking)
        forms = list(forms_for(case.url, shown))
        if not forms:
            yield f"its page answered {shown.status_code}, without the form"
            return
        # A page may post to one address from several forms.
        form, by_htmx = max(forms, key=lambda each: len(each[0].keys() & case.typed.keys()))

    def send(values):
        client.cookies.pop("messages", None)
        return client.post(
            case.url, form | values, headers={"HX-Request": "true"} if by_htmx else {}
        )

    with undone():
        answer = send(case.typed | case.pressed)
        if is_refusal(answer) or shared_state() == before:
            yield f"it does not work even when fresh: {told(answer)}"
    with undone():
        if callable(case.meanwhile):
            case.meanwhile()
        else:
            send(case.typed | case.pressed | case.meanwhile)
        theirs = shared_state()
        if theirs == before:
            yield "nothing happened meanwhile"
        answer = send(case.typed | case.pressed)
        if shared_state() != theirs:
            yield "it was saved over a change that its sender had not seen"
        elif not is_refusal(answer):
            yield f"it was dropped without a refusal: {told(answer)}"
        elif not keeps(case, answer):
            yield f"what was typed is lost: {told(answer)}"


def is_refusal(response):
    if response.status_code in (409, 422) or 'class="errornote"' in response.text:
        return True
    return any(
        each.level == messages.ERROR for each in messages.get_messages(response.wsgi_request)
    )


def keeps(case, response):
    """Whether the form is left on the screen, or comes back filled in."""
    # An order sheet's refusal goes into a box beside its form.
    is_beside = "provinces/orders/refusal.html" in [each.name for each in response.templates]
    if not case.typed or is_beside or response.get("HX-Reswap") == "none":
        return True
    return any(
        all(
            form.get(name) in (value, str(value), [str(value)])
            for name, value in case.typed.items()
        )
        for form, _by_htmx in forms_for(case.url, response)
    )


def told(response):
    errors = re.findall(r'(?:errorlist|role="alert")[^>]*>(.{0,160})', response.text)
    return response.status_code, response.get("HX-Trigger", ""), errors[:3]
