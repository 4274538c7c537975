"""Checks, free dice and macros."""
