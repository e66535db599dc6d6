"""What a master is told after a relay, at the desk and in admin alike."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext


def report(request: HttpRequest, *, asked: int, done: int, returned: bool) -> None:
    if returned:
        text = ngettext("%(count)s letter was returned.", "%(count)s letters were returned.", done)
    else:
        text = ngettext(
            "%(count)s letter was passed on.", "%(count)s letters were passed on.", done
        )
    if done:
        messages.success(request, text % {"count": done})
    if done < asked:
        messages.warning(
            request, gettext("Letters that were no longer waiting were left as they are.")
        )
