"""Keeps a crash loop within Discord's daily allowance of sessions, past which it resets the token.

The count is Discord's own, so this holds across supervisors, machines and lost data folders.
"""

from typing import NamedTuple

UNPACED_SHARE = 0.1
RESERVE = 20


class Allowance(NamedTuple):
    total: int
    remaining: int
    resets_in: float  # seconds
    shards: int  # counted over all processes, since the others may be starting too

    @property
    def spare(self) -> int:
        return self.remaining - RESERVE - self.shards

    @property
    def wait(self) -> float:
        """No wait at first. Then what is left is spread over the time until the reset."""
        if self.spare <= 0:
            return self.resets_in
        if self.total - self.remaining < self.total * UNPACED_SHARE:
            return 0
        return self.resets_in * min(1, self.shards / self.spare)
