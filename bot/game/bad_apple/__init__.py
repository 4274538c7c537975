"""The use cases that only Bad Apple has."""
