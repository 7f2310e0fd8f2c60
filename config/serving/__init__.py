"""What `tablee serve` runs."""
