def arguments(cast):
    routes = ("army", "scouts", "regrouping", "order", "regroup", "rename")
    return {f"orders:{route}": {"key": "r1"} for route in routes}
