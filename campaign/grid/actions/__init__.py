"""The only writers: `ground` and `squads` for the position, `ordering`, `live` and `cards`."""
