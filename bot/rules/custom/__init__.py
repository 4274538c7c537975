"""A game that is made from nothing but its file: skills, pools, a formula and results."""
