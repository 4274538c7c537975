"""The story: sessions and chapters, its clock, notes and speech."""
