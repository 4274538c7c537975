"""From the game to Discord: replies, posts, edits and reminders."""
