"""A club that plays a season through the site's actions, on a clock that jumps."""
