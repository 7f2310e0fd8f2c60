"""What the templates show, made from a seat's view."""
