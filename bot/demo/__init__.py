"""A simulated Discord server around the real bot. It holds no game logic."""
