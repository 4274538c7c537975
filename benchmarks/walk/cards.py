"""What the bot's requests show: which is the answer, whether it refuses, and its controls."""

import json
import re
from typing import NamedTuple

from bot.common.display import Tone
from bot.ui.card import COLOURS

_DEFERRALS = (5, 6)
_PRIVATE = 1 << 6
_PAGES = ("look", "page", "anew")
_MENUS_OF_PAGES = ("screen-pick", "prep-pick", "front-pick")


class Control(NamedTuple):
    label: str
    custom_id: str
    choice: str | None
    card: dict  # the flags and components of its message

    @property
    def screen(self):
        """What it opens, if it changes nothing."""
        action, _, *rest = self.custom_id.split(":")
        if action in _PAGES:
            name, *key = rest if action == "look" else (rest[0], *rest[2:])
            more = ", under More" * self.label.startswith("More")
            return f"the screen {key[0] if name == 'screen' else name}{more}"
        if action in _MENUS_OF_PAGES:
            return f"a pick for the screen {rest[0].rpartition('%3A')[2] if rest else 'play'}"
        return f"the form {rest[0]}" if action == "act-ask" else None


def payload(request):
    """Its JSON, which comes first if there are files."""
    start = request.body.find(b"{")
    if start < 0:
        return {}
    return json.JSONDecoder().raw_decode(request.body[start:].decode(errors="replace"))[0]


def message_in(request):
    sent = payload(request)
    return sent.get("data", sent)


def is_answer(request):
    if request.path.endswith("/callback"):
        return payload(request)["type"] not in _DEFERRALS
    sends = request.method == "POST" and re.search(r"/messages$|^/webhooks/", request.path)
    fills = request.method == "PATCH" and payload(request).get("content") != "…"
    return bool(sends or fills or "/reactions/" in request.path)


def has_file(request):
    return b"filename=" in request.body


def files_in(request):
    """Each as `last.json` or the like, for a later step to upload."""
    boundary = request.body.partition(b"\r\n")[0]
    parts = (part.partition(b"\r\n\r\n") for part in request.body.split(boundary))
    named = ((re.search(rb'filename="[^".]*(.*?)"', head), body) for head, _, body in parts)
    return {f"last{name[1].decode()}": body.removesuffix(b"\r\n") for name, body in named if name}


def refusal_in(request):
    message = message_in(request)
    for embed in message.get("embeds") or ():
        is_bare = embed.get("color") == COLOURS[Tone.MIXED] and not embed.get("title")
        words = f"{embed.get('title', '')} {embed.get('description', '')}".strip()
        if (is_bare and message.get("flags", 0) & _PRIVATE) or words.startswith("Not "):
            return words
    return None


def controls_in(request, source=None):
    """`source` is the card that was pressed, whose flags an update keeps."""
    message = message_in(request)
    flags = message.get("flags", 0)
    if source and payload(request).get("type") == 7:
        flags |= source["flags"]
    card = {"flags": flags, "components": message.get("components") or []}
    for part in _parts(card["components"] if "custom_id" not in message else ()):
        for option in part.get("options", ()):
            yield Control(option["label"], part["custom_id"], option["value"], card)
        if "custom_id" in part and "options" not in part and not part.get("disabled"):
            yield Control(part.get("label", ""), part["custom_id"], None, card)


def _parts(components):
    for part in components:
        yield part
        yield from _parts([*part.get("components", ()), *filter(None, [part.get("accessory")])])
