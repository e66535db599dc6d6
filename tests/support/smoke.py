"""`python -m tests.support.smoke PROGRAM`: an installed `voevoda` must serve the whole demo."""

import os
import re
import sys
import tempfile
from pathlib import Path

from campaign.hosting.catalogues import compiling
from campaign.hosting.catalogues.catalogue import find_catalogues
from tests.support.programs import ROOT, Program, free_port
from tests.support.visitor import Visitor, owner_password


def check_catalogues(program):
    [packages] = program.parents[1].glob("lib/python*/site-packages")
    for source in compiling.sources():
        compiled = packages / source.relative_to(ROOT).with_suffix(".mo")
        assert compiled.exists(), f"{compiled} was not installed"


def check_site(visitor, password):
    page = visitor.open("/accounts/login/", headers={"Accept-Language": "ru"})
    assert page.status == 200, page.text
    ours = find_catalogues(ROOT)["ui"].read().values()
    # A short word could come from Django's own catalogue.
    assert any(form in page.text for forms in ours for form in forms if len(form) > 15), page.text

    assets = set(re.findall(r'"(/static/[^"#]+)', page.text))
    assert {".css", ".js"} <= {Path(asset).suffix for asset in assets}, assets
    for asset in assets:
        response = visitor.open(asset)
        assert response.status == 200, asset
        assert "immutable" in response.headers["Cache-Control"], asset

    front = visitor.open("/").text
    assert "Play the demo" in front, front
    for language, title in (("en", "Join a campaign"), ("ru", "Руководство игрока</h1>")):
        guide = visitor.open("/manual/guides/player/", headers={"Accept-Language": language})
        assert title in guide.text, guide.text

    assert visitor.sign_in("owner", password).url.endswith("/admin/")
    assert visitor.open("/").status == 200


def main(program):
    check_catalogues(program)
    port = free_port()
    command = [program, "serve", "--demo", "--port", port]
    with tempfile.TemporaryDirectory() as folder:
        env = {"PATH": os.defpath, "HOME": folder}
        with Program(command, Path(folder, "log"), "Press Ctrl+C", cwd=folder, env=env) as server:
            check_site(Visitor(f"http://127.0.0.1:{port}"), owner_password(server.output))
        assert server.process.returncode == 0 and "Traceback" not in server.output, server.output
    print(f"{program} serves the demo.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
