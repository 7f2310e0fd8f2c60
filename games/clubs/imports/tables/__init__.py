"""Tables of results, in the layouts that people give them. `reading.read_tables` is the way in."""
