"""The grid in the reader's words."""
