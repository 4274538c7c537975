"""The cards that only Bad Apple has."""
