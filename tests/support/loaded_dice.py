from random import Random


class LoadedDice(Random):
    """Gives the faces that a test has put in `next`, and seeded ones after that."""

    def __init__(self):
        super().__init__(7)
        self.next = []

    def randint(self, lowest, highest):
        return self.next.pop(0) if self.next else super().randint(lowest, highest)
