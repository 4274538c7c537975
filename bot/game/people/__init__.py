"""One person across all their games."""
