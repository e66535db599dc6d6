"""Tables from CSV, XLSX or pasted cells. `table.read_table` is the way in."""
