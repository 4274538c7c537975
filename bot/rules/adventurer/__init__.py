"""Adventurer: six stats, free-text skills and the Cepheus Engine task roll."""
