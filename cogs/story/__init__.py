"""Sessions, chapters, days, notes and scenes."""
