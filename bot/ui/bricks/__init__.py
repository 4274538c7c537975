"""The cards and suggestions that only Bricks & Basilisks has."""
