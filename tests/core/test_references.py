"""Erasure, import and undo find people and characters by the types of a document's fields."""

from bot.common.model import Frozen
from bot.game.core.documents import references
from bot.game.core.documents.base import (
    AnyCharacterId,
    AskerId,
    AskersWords,
    CharacterId,
    MemberId,
    OwnerId,
)
from bot.game.core.documents.notices import Notice
from bot.game.core.report import Pings, Report


class Wager(Frozen):
    """None of its fields has a name that the bot has ever used."""

    bookie: OwnerId
    punter: AskerId
    boast: AskersWords
    witnesses: tuple[MemberId, ...]
    runners: tuple[CharacterId, ...]
    favourite: CharacterId | None
    last_winner: AnyCharacterId
    stake: int


WAGER = Wager(
    bookie=70,
    punter=71,
    boast="Mine",
    witnesses=(71, 72),
    runners=(1, 2),
    favourite=3,
    last_winner=4,
    stake=71,
)


def test_declared_fields_are_found_whatever_they_are_called():
    assert references.characters_in(WAGER) == {1, 2, 3}
    assert references.other_characters_in(WAGER) == {4}
    assert references.members_in(WAGER) == {70, 71, 72}
    assert [references.belongs_to(WAGER, user) for user in (70, 71)] == [True, False]


def test_erasing_takes_the_id_and_the_askers_words_but_no_number_that_looks_like_it():
    assert references.without_member(WAGER, 71) == WAGER.replace(
        punter=0, boast="", witnesses=(72,)
    )
    assert references.without_member(WAGER, 72) == WAGER.replace(witnesses=(71,))


def test_a_member_is_found_inside_a_part_of_a_document():
    report = Report(title="News", pings=Pings(users=(70, 71)))
    notice = Notice(id=1, channel=5, report=report, send_at=0)
    assert references.without_member(notice, 70).report.pings.users == (71,)
