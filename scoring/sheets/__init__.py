"""Score sheets: who may write on one, and what is stored."""
