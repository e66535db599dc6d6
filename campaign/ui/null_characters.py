"""PostgreSQL cannot hold the NUL character, and fails a query that only looks for it."""

from django.core.exceptions import BadRequest
from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import bad_request


class NullCharacterMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if "\0" in request.path:
            raise Http404
        if _holds_nul(request.GET):
            raise BadRequest("The query holds a NUL character.")

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Answer 400 when a posted NUL reached the database. Forms refuse NUL before that."""
        if isinstance(error, DataError) and _holds_nul(request.POST):
            return bad_request(request, error)
        return None


def _holds_nul(values: QueryDict) -> bool:
    return any("\0" in text for name, texts in values.lists() for text in (name, *texts))
