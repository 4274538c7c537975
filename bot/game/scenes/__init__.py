"""Scenes with a cast, whispers, and pausing a scene."""
