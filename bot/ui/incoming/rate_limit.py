"""A cap on each member's commands in each server, far above real play."""

BURST = 400
PER_SECOND = 2
_PRUNE_ABOVE = 10_000


class RateLimiter:
    def __init__(self) -> None:
        # When each member's allowance will be whole again.
        self._recovered_at: dict[tuple[int, int], float] = {}
        self._prune_above = _PRUNE_ABOVE

    def allows(self, guild: int, user: int, now: float) -> bool:
        recovered_at = max(self._recovered_at.get((guild, user), now), now) + 1 / PER_SECOND
        if recovered_at - now > BURST / PER_SECOND:
            return False
        self._recovered_at[guild, user] = recovered_at
        if len(self._recovered_at) > self._prune_above:
            self._recovered_at = {key: at for key, at in self._recovered_at.items() if at > now}
            self._prune_above = max(_PRUNE_ABOVE, 2 * len(self._recovered_at))
        return True
