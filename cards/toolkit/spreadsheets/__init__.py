"""The one reader and writer of tables: `reading.read_table`, `grids.read_grids`, and `writing`."""
