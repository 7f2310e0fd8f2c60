"""IMAGE, DÉFI and SURPRISE cards: their rules, services, pages, pictures, imports and exports."""
