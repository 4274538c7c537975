"""Splitting the party, whispers, and pausing a scene."""
