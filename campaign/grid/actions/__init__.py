"""The only writers: `loading`, `review` (the position), `ordering`, `results` and `cards`."""
