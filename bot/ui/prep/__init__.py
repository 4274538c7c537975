"""The cards, menus and forms of a GM's preparation."""
