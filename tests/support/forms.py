"""Reading a page's form as a browser would send it."""

from html.parser import HTMLParser

from django.utils.datastructures import MultiValueDict


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select, self.textarea = {}, None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "input" and name and kind != "submit":
            if kind not in ("checkbox", "radio") or "checked" in attrs:
                self._add(name, attrs.get("value", "on" if kind == "checkbox" else ""))
        elif tag == "select":
            self.select = name
        elif tag == "option" and "selected" in attrs:
            self._add(self.select, attrs["value"])
        elif tag == "textarea":
            self.textarea = name

    def handle_data(self, data):
        if self.textarea:
            self._add(self.textarea, data.removeprefix("\n"))
            self.textarea = None

    def _add(self, name, value):
        self.values.setdefault(name, []).append(value)


def fields_of(response):
    parser = _Fields()
    parser.feed(response.text)
    return parser.values


def untouched(form):
    """What a browser would post of a Django form that nobody has changed."""
    parser = _Fields()
    parser.feed(str(form))
    return MultiValueDict(parser.values)
