"""Functions that turn what the game says into cards, one module a topic."""
