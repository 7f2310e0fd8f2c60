"""Tools for whoever adds a card or a shape. They need resvg-py; the site does not import them."""
