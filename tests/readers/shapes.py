"""Small GeoJSON files for the map readers' tests."""

import json


def box(x, y, width=1, height=1):
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height], [x, y]]


def feature(name, *polygons, **properties):
    geometry = {"type": "MultiPolygon", "coordinates": polygons}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def file(*features):
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def by_land(draft):
    return {key: set(it.borders) - set(it.sea_routes) for key, it in draft.provinces.items()}
