"""A script with all that it imports, so that a browser need not find them one level at a time."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

_IMPORT = re.compile(r'^import [^"]*"(\.[^"]+)"', re.MULTILINE)


@cache
def module(path: str) -> SafeString:
    addresses = ((static(each),) for each in imports_of(path))
    links = format_html_join("", '<link rel="modulepreload" href="{}">', addresses)
    return format_html('<script type="module" src="{}"></script>{}', static(path), links)


@cache
def imports_of(path: str) -> tuple[str, ...]:
    """The static files that this one imports, directly or not."""
    found = [path]
    for each in found:
        source = finders.find(each)
        if source is None:
            raise LookupError(f"There is no static file {each}")
        for name in _IMPORT.findall(Path(source).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(each), name))
            if imported not in found:
                found.append(imported)
    return tuple(found[1:])
