"""« Ma boîte »: the cards and the terrains of someone's own copy of the game, kept from one sheet to the next."""
