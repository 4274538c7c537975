"""What a rehearsal sends: each layout of card, as large as `Card` lets it be."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from bot.formats.pictures import shrunk
from bot.game.core.report import Button, Pings
from bot.game.core.routing import MAX_ID, Target
from bot.rules.prep import map_picture
from bot.rules.prep.maps import Link, Spot
from bot.ui.card import MAX_BODY, MAX_OPTIONS, Card, Menu, Option, Row, custom_id, in_rows
from bot.ui.report_card import with_handout

# The emoji shows whether Discord counts characters as Arbiter does.
_SENTENCE = "This is a rehearsal 🎲 and is removed in a moment. "
_ACTION = "rehearsal"  # no control has this name, so a press does nothing
_HANDOUT_BYTES = 100_000


def filler(length: int) -> str:
    return (_SENTENCE * (length // len(_SENTENCE) + 1))[: length - 1] + "."


def small_card(tag: str) -> Card:
    return Card(title="Rehearsal", body=_SENTENCE.strip(), footer=tag)


def cards(tag: str, me: int, portrait: str) -> dict[str, Card]:
    """By what each tries. Every one has `tag` as its footer."""
    small = small_card(tag)
    full = replace(small, title=filler(256), author=filler(100), body=filler(MAX_BODY))
    with_portrait = replace(full, icon=portrait, thumbnail=portrait)
    laid_out = replace(with_portrait, laid_out=True, body="\n\n".join([filler(500)] * 8)[:MAX_BODY])
    menu = Menu(filler(150), _target(0), [_option(number) for number in range(MAX_OPTIONS)])
    return {
        "The largest card, with 25 buttons": replace(with_portrait, rows=_buttons(25)),
        "The largest card, with a full menu": replace(full, rows=[menu, *_buttons(20)]),
        "A text that takes two cards": replace(small, body=filler(MAX_BODY + 500)),
        "A card that pings (only Arbiter itself)": replace(full, pings=Pings(users=(me,))),
        "A picture beside a card": replace(small, picture=_map),
        "A wide picture": replace(small, picture=_map, wide_picture=True),
        "A handout's picture": with_handout(small, shrunk(_map(), _HANDOUT_BYTES)),
        "A file": replace(small, file=("rehearsal.txt", filler(2000).encode())),
        # These rows leave an odd number of components for the text, so that all 40 are used.
        "The largest panel": replace(laid_out, rows=[menu, *_buttons(20)]),
        "The largest panel, with a picture": replace(
            laid_out, picture=_map, rows=[menu, *_buttons(20)]
        ),
        "The largest panel, with a wide picture": replace(
            laid_out, picture=_map, wide_picture=True, rows=[menu, *_buttons(19)]
        ),
    }


def with_buttons(card: Card) -> Card:
    return replace(card, rows=_buttons(2))


def _target(number: int) -> Target:
    room = MAX_ID - len(custom_id(_ACTION, None, [""]))
    return Target.checked(_ACTION, (str(number).zfill(room),))


def _buttons(count: int) -> list[Row]:
    styles: list[Button] = [
        _target(1).button(filler(80), "main"),
        _target(2).button(filler(80), "good"),
        _target(3).button(filler(80), "danger"),
    ]
    plain = [_target(number).button(filler(80)) for number in range(4, count + 1)]
    return in_rows([*styles, *plain][:count])


def _option(number: int) -> Option:
    return Option(filler(100), str(number).zfill(100), filler(100), selected=number == 0)


_PLACES = ("Stage", "Wings", "Green room")
_map = partial(
    map_picture.png, [Spot(name) for name in _PLACES], [Link(ends, 1) for ends in pairwise(_PLACES)]
)
