"""Directions: words in a post's double brackets that do what a command does."""
