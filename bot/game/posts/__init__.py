"""Followed channels, /say and prompts."""
