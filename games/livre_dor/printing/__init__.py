"""A recueil, a game's keepsake or a notebook, as PDF, EPUB, JSON or CSV."""
