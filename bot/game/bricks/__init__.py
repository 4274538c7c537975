"""Bricks & Basilisks."""
