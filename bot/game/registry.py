"""The games' own use cases. Importing each adds its documents and waits to the shared ones."""

from bot.game.bricks import documents

__all__ = ["documents"]
