"""Discord's rule for which shard a guild is on."""


def shard_of(guild: int, count: int | None) -> int:
    return (guild >> 22) % (count or 1)
