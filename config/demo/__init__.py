"""Sample data for an empty site. Its people and texts are invented, and labelled as such."""
