"""Rolls that wait for someone: a GM's request, and opposed checks."""
