"""A province war's order sheet, and the pages on which a side fills it in."""
