import random
from collections import deque


class LoadedDice:
    """Shows the faces that it was loaded with, then seeded random ones."""

    def __init__(self, *faces, seed=0):
        self._faces = deque(faces)
        self._seed = seed
        self._random = random.Random(seed)
        self.rolled = 0

    def start_again(self):
        self._random.seed(self._seed)

    def load(self, *faces):
        self._faces.extend(faces)

    def randint(self, low, high):
        self.rolled += 1
        face = self._faces.popleft() if self._faces else self._random.randint(low, high)
        assert low <= face <= high, f"a loaded {face} on a die of {low} to {high}"
        return face
