"""Everything that faces Discord: cards, controls, suggestions and replies."""
