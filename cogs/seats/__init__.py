"""Joining and leaving, recruiting, and the table's agreement."""
