"""The games' rules: pure and synchronous, with the dice passed in. All text here is plain."""
