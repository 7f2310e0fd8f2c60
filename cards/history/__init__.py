"""Who changed which card, deck, board, building, category or tile, and how."""
