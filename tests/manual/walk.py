def arguments(cast):
    return {"manual:page": {"name": "guides/master"}}
