"""The use cases that only Bricks & Basilisks has."""
