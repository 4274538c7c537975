"""Ordinary messages as moves in the game: following them, keeping them and rolling for them."""
