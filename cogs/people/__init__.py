"""My games: one person's games on every server, and their own settings."""
