"""Fights: who is in one, whose turn it is, and what an attack does."""
