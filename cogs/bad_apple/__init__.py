"""The commands that only Bad Apple has."""
