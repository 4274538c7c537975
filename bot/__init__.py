"""Arbiter, a Discord bot that referees play-by-chat campaigns."""
