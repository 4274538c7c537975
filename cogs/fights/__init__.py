"""Fights, orders of turns, wounds and conditions."""
