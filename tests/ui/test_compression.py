import gzip


def test_a_page_is_compressed_to_a_length_that_varies(client, db):
    """The varying length is the defence against BREACH."""
    replies = [client.get("/", headers={"Accept-Encoding": "br, gzip"}) for _ in range(20)]
    for reply in replies:
        assert reply["Content-Encoding"] == "gzip"
        assert "Accept-Encoding" in reply["Vary"]
        assert gzip.decompress(reply.content).rstrip().endswith(b"</html>")
    padding = {reply.content.index(b"\0", 10) for reply in replies}  # gzip's file name ends there
    assert len(padding) > 1


def test_a_client_without_gzip_gets_the_page_as_it_is(client, db):
    reply = client.get("/", headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in reply
    assert reply.content.rstrip().endswith(b"</html>")
