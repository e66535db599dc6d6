"""Previews, roll-backs and amendments, and the figures that charts are drawn from."""
