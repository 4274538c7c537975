"""The routes of the buttons on an export's card."""
