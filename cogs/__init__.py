"""Slash commands, one cog a topic."""
