"""Checks and free dice."""
