"""Small army lists, in the shapes that list builders give them."""

import json
from io import BytesIO
from xml.sax.saxutils import quoteattr
from zipfile import ZIP_DEFLATED, ZipFile


def row(name, kind, points=0, *parts, **more):
    costs = [{"name": " PL", "value": 7}, {"name": " Points", "value": points}]
    return {"name": name, "type": kind, "costs": costs, "selections": list(parts), **more}


ALLIES = {"selections": [row("Ведьма", "upgrade", 0, row("Broom", "upgrade", 92.5))]}
PIKES = row("Pikes", "unit", 10, row("Pikeman", "model", 180, row("Drum", "upgrade", 5), number=20))
ROSTER = {
    "name": "Fen & Ford",
    "gameSystemName": "Pike and Puddle",
    "forces": [
        {
            "selections": [row("Battle size", "upgrade"), PIKES, row("Mascot", "model")],
            "forces": [ALLIES],
        }
    ],
}


def as_json(roster=ROSTER):
    return json.dumps({"roster": roster}).encode()


def as_xml(roster=ROSTER):
    roster = roster | {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"}
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_element("roster", roster)}'.encode()


def _element(tag, node):
    branches = {key: value for key, value in node.items() if isinstance(value, list)}
    plain = " ".join(f"{k}={quoteattr(str(v))}" for k, v in node.items() if k not in branches)
    inner = "".join(
        f"<{key}>{''.join(_element(key[:-1], each) for each in children)}</{key}>"
        for key, children in branches.items()
    )
    return f"<{tag} {plain}>{inner}</{tag}>"


def zipped(members=None, method=ZIP_DEFLATED):
    output = BytesIO()
    with ZipFile(output, "w", method) as archive:
        for name, data in (members or {"Fen.ros": as_xml()}).items():
            archive.writestr(name, data)
    return output.getvalue()
