"""The one reader and writer of tables: `reading.read_table`, `writing.write_csv` and `writing.write_xlsx`."""
