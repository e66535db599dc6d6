from html.parser import HTMLParser

import pytest
from django.core.cache import cache
from django.test import Client

from campaign.setup.actions import jobs
from campaign.setup.models import Job
from tests.support.cast import make_user
from tests.support.copies import copy_of

PROVINCE_WARS_PAGES = {"units", "unit_list", "import_units", "armies", "edit_army", "import_roster"}


class FormReader(HTMLParser):
    """What a browser would send from the page's step form, untouched."""

    def __init__(self, page):
        super().__init__()
        self.values, self.name, self.is_blank, self.in_text = {}, None, False, False
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.is_blank |= tag == "template"
        if self.is_blank:
            return
        if tag in ("select", "textarea"):
            self.name, self.in_text = attributes.get("name"), tag == "textarea"
        elif tag == "option" and self.name:
            if "selected" in attributes or self.name not in self.values:
                self.values[self.name] = attributes["value"]
        elif tag == "input" and "name" in attributes:
            kind, name = attributes.get("type"), attributes["name"]
            if kind == "checkbox" and "checked" in attributes:
                self.values.setdefault(name, []).append(attributes.get("value", "on"))
            elif kind not in ("checkbox", "radio", "file") or "checked" in attributes:
                self.values[name] = attributes.get("value") or ""

    def handle_data(self, data):
        if self.in_text:
            self.values[self.name] = data.strip()

    def handle_endtag(self, tag):
        self.is_blank &= tag != "template"
        self.in_text = False


def losses_in(page):
    return dict(page.context["losses"].groups)


class Wizard:
    """A master at the wizard's pages."""

    def __init__(self, client, campaign):
        self.client, self.campaign = client, campaign

    def url(self, name, query=""):
        app = "provinces" if name in PROVINCE_WARS_PAGES else "setup"
        return self.campaign.url(f"{app}:{name}") + query

    def text(self, name, query=""):
        return self.client.get(self.url(name, query), follow=True).text

    def form(self, name, query=""):
        return FormReader(self.text(name, query)).values

    def post(self, name, values, query=""):
        response = self.client.post(self.url(name, query), values)
        self.campaign.refresh_from_db()
        return response

    def submit(self, name, changes=(), query=""):
        return self.post(name, self.form(name, query) | dict(changes), query)

    def confirm(self, name, page, **changes):
        return self.post(name, FormReader(page.text).values | changes)

    def agree(self, question, answer=None):
        """Answer the page that lists what an act would destroy."""
        assert question.status_code == 409
        consent = answer or question.context["losses"].consent
        values = FormReader(question.text).values | {"consent": consent}
        response = self.client.post(question.wsgi_request.get_full_path(), values)
        self.campaign.refresh_from_db()
        return response

    def tap(self, tool, key="", **values):
        values |= {"tool": tool, "key": key}
        return self.client.post(self.url("tap"), values, headers={"HX-Request": "true"})

    def work(self):
        for key in Job.objects.values_list("key", flat=True):
            jobs.run(key)


def found_campaign(start="provinces"):
    """The master's seat in a campaign that he has just made on the site."""
    client, user = Client(), make_user("Founder")
    client.force_login(user)
    client.post("/new/", {"name": "Our war", "start": start})
    return user.seats.get()


@pytest.fixture
def begin(client_of, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path
    cache.clear()
    recipe = {"seed": "1", "size": 36, "language": "en"}
    monkeypatch.setattr("campaign.setup.actions.creating.new_recipe", recipe.copy)

    def new_campaign(start="provinces"):
        master = found_campaign(start)
        return Wizard(client_of(master), master.campaign)

    return new_campaign


@pytest.fixture
def wizard(begin, client_of):
    """As `begin()`, on a copy: the map is generated from the same recipe every time."""
    master = copy_of(found_campaign)
    return Wizard(client_of(master), master.campaign)


@pytest.fixture
def desk(cast, client_of):
    """The same pages in a war that has started."""
    return Wizard(client_of(cast.master), cast.campaign)
