"""What bounds the work and the size of a free roll."""

MAX_LENGTH = 300
MAX_ROLLS = 20
MAX_DICE = 200
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000
MAX_DEPTH = 10
