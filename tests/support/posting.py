from html.parser import HTMLParser

from django.http import QueryDict


class Browser(HTMLParser):
    """Reads what a browser would post of a form that nobody has touched."""

    def __init__(self, form):
        super().__init__()
        self.data, self.textarea = QueryDict(mutable=True), None
        self.feed(str(form))

    def handle_starttag(self, tag, attributes):
        field = dict(attributes)
        self.textarea = field["name"] if tag == "textarea" else None
        is_box = field.get("type") in ("radio", "checkbox")
        if tag == "input" and ("checked" in field or not is_box):
            self.data.appendlist(field["name"], field.get("value", "on" if is_box else ""))

    def handle_data(self, text):
        if self.textarea:
            self.data[self.textarea], self.textarea = text, None
