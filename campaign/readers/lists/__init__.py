"""Army lists from list builders' files and texts. `reader.read_list` is the way in."""
