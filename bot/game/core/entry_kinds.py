"""The kinds of journal entry. Files store these values, so add to them but never change one."""

from enum import StrEnum, auto


class EntryKind(StrEnum):
    CHECK = auto()
    ROLL = auto()
    SAY = auto()
    POST = auto()
    PROMPT = auto()
    REQUEST = auto()
    OPPOSE = auto()
    TURN = auto()
    REVEAL = auto()
    COMBAT = auto()
    STUDY = auto()
    TRIAL = auto()
    CLAIM = auto()
    PRACTICE = auto()
    ADVANCE = auto()
    STORY = auto()
    REST = auto()
    REWARD = auto()
    ADJUST = auto()
    TIME = auto()
    ITEM = auto()
    NOTE = auto()
    CHARACTER = auto()
    ORDERS = auto()
    MACRO = auto()
    CAMPAIGN = auto()
    UNDO = auto()
    FIGHT = auto()
    CONDITION = auto()
    PREP = auto()
    CLOCK = auto()
    TRADE = auto()
    TRAVEL = auto()
    SEAT = auto()


# The story's prose: what /say posted, and ordinary messages.
POSTS = (EntryKind.SAY, EntryKind.POST)
# What a followed channel is spared.
BOOKKEEPING = frozenset(
    {
        *(EntryKind.ITEM, EntryKind.TRADE, EntryKind.REST, EntryKind.PRACTICE),
        *(EntryKind.ADVANCE, EntryKind.ORDERS, EntryKind.MACRO),
    }
)
