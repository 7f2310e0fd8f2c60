"""What every page of the site goes through: settings' sources, middleware, errors, housekeeping."""
