"""Unit lists and rosters from CSV, XLSX or pasted cells."""
