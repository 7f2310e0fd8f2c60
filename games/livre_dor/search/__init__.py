"""Full-text search. `words` cuts texts and queries the same way; `index` hands the result to the database."""
