"""Arbiter, a Discord bot that referees play-by-chat campaigns."""

from bot import aliases

aliases.install()
