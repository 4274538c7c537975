"""The routes of Bad Apple's own buttons, menus and forms."""
