"""Bricks & Basilisks: what is on the minifig is what it can do."""
