"""The one place that moves a campaign on.

`advancing` decides what is due, `steps` does it, `records` stores what it gave, and `mastering`
is what masters do to the clock.
"""
