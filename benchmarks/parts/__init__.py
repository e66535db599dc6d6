"""Each module has `measure()`, which yields its rows of the table."""
