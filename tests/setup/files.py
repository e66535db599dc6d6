"""Small uploads for the wizard's tests."""

import json
from io import BytesIO

from openpyxl import Workbook
from PIL import Image


def squares(count):
    """GeoJSON of squares, three to a row."""
    features = []
    for n in range(count):
        y, x = divmod(n, 3)
        ring = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
        geometry = {"type": "Polygon", "coordinates": [ring]}
        properties = {"name": f"Shire {n}", "code": f"Code {n}"}
        features.append({"type": "Feature", "geometry": geometry, "properties": properties})
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def png():
    output = BytesIO()
    Image.new("RGB", (400, 300), "tan").save(output, "PNG")
    return output.getvalue()


def workbook(rows):
    book, output = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(output)
    return output.getvalue()
