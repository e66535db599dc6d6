"""A plain HTTP client with cookies, for a site that runs in another process."""

import re
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener


def owner_password(output):
    return re.search(r"as owner with the password (\S+)", output)[1]


class Visitor:
    def __init__(self, url):
        self.url = url
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def open(self, path, data=None, headers=None):
        request = Request(self.url + path, data and urlencode(data).encode(), headers or {})
        try:
            response = self._opener.open(request, timeout=60)
        except HTTPError as error:
            response = error
        with response:
            response.text = response.read().decode(errors="replace")
        return response

    def sign_in(self, name, password):
        form = self.open("/accounts/login/").text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
        data = {"login": name, "password": password, "csrfmiddlewaretoken": token}
        return self.open("/accounts/login/?next=/admin/", data)
