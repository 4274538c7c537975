"""Exports, the book, and importing a campaign."""
