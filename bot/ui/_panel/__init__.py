"""What /play opens: a player's panel and a GM's screen, and all that their buttons lead to."""
