import gzip

import pytest
from django.http import HttpResponse

from campaign.ui.compression import LONG_PAGE, CompressionMiddleware


def answer(rf, page, encoding):
    request = rf.get("/", headers={"Accept-Encoding": encoding})
    return CompressionMiddleware(lambda request: HttpResponse(page))(request)


@pytest.mark.parametrize("repeats", [100, LONG_PAGE])
def test_a_page_is_packed_to_a_length_that_varies(rf, repeats):
    page = "Ход".encode() * repeats
    replies = [answer(rf, page, "br, gzip") for _ in range(20)]
    for reply in replies:
        assert gzip.decompress(reply.content) == page
        assert (reply["Content-Encoding"], reply["Vary"]) == ("gzip", "Accept-Encoding")
        assert int(reply["Content-Length"]) == len(reply.content)
    assert len({len(reply.content) for reply in replies}) > 1


def test_a_client_without_gzip_gets_the_page_as_it_is(rf):
    page = b"x" * 2 * LONG_PAGE
    assert answer(rf, page, "identity").content == page
