"""Adventurer's part of the panel: rolling a life."""
