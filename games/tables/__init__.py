"""What all games share: seats, moves, clocks, pages and the games API."""
