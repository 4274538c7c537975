"""Hearing ordinary messages, and finding those that were missed."""
