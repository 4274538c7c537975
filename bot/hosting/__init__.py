"""Running the bot as a service."""
