"""From Discord to a cog: admitting an interaction, and reading what was typed."""
