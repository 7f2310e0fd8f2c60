"""What every app needs and no game owns. It lives in `cards` because that is the lowest layer."""
