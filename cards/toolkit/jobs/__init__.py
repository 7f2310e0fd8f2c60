"""What `slow_work` and `typesetting` are made of: the queue, the limits, and the page on which a browser waits."""
