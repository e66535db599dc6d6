import secrets
from gzip import GzipFile
from io import BytesIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers

LONG_PAGE = 50_000
# On a large map this takes under half the time of Django's 6, for a twentieth more bytes.
QUICK_LEVEL = 4


class CompressionMiddleware(GZipMiddleware):
    """Django's gzip, but quicker on a long page, since Django's level cannot be set."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not (
            isinstance(response, HttpResponse)
            and response.get("Content-Type", "").startswith("text/html")
            and len(response.content) > LONG_PAGE
            and re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))
        ):
            return super().process_response(request, response)
        packed = BytesIO()
        # A file name of random length hides the page's own, against BREACH.
        padding = "x" * secrets.randbelow(self.max_random_bytes)
        with GzipFile(padding, "wb", QUICK_LEVEL, packed, mtime=0) as file:
            file.write(response.content)
        response.content = packed.getvalue()
        response["Content-Length"] = len(response.content)
        response["Content-Encoding"] = "gzip"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response
