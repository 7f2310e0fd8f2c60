"""What the writing games share: the desk, the texts, their cards, their reading and the reveal of a vote."""
