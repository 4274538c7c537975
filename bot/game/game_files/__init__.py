"""Replacing a campaign's game file."""
