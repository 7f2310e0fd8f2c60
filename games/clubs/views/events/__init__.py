"""The pages of nights, tournaments and fixtures."""
