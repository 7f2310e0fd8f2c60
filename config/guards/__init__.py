"""What stands between the network and the views: limits, headers, and input that no database can hold."""
