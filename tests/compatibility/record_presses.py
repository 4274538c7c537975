"""Adds a working press of each new kind of control: `python -m tests.compatibility.record_presses`.

It wanders through the stored games, and removes no line that is already recorded.
"""

import asyncio
import json
import re
import tempfile
from collections import Counter, deque
from pathlib import Path

from bot.demo.simulation import answer_to, controls_of, fields_of
from tests.compatibility.pressing import GAMES, HERE, at_any_speed, recorded, replay, sit_down
from tests.harness.game import Game

TRIES = 8  # of one kind of control, in one game
LOOKS = ("/play", "/sheet", "/waiting", "/recap", "/log", "/help", "/travel", "/market show")
MORE_LOOKS = ("/table show", "/clock list", "/note show", "/scene", "/story summary", "/fight show")
AT_PEACE = [["gm", "/fight end"], ["gm", "/turn end"]]
STATES = [
    [],
    AT_PEACE,
    [*AT_PEACE, ["gm", "/chapter end"], ["gm", "/chapter bonus who:Victim points:20"]],
    [*AT_PEACE, ["gm", "/adjust stat:health amount:-3 character:Victim"]],
    [*AT_PEACE, ["gm", "/fight start foes:Guard x2 who:Victim"]],
    [*AT_PEACE, ["gm", "/fight start foes:Guard x2 who:Victim board:16x16"]],
    [*AT_PEACE, *[["gm", "/travel to:Quay"]] * 2],
    [["gm", "/fight end"]],
    [*AT_PEACE, ["gm", "/chapter end"], ["gm", "/epic end"]],
    [*AT_PEACE, ["gm", "/adjust stat:end amount:-3 character:Victim"]],
]
COMMANDS = [
    ["bo", "/character create name:New"],
    ["bo", "/odds science diff:12"],
    ["bo", "/roll dice:2d6 secret:true"],
    ["bo", "/forget-me"],
    ["gm", "/campaign export"],
    ["gm", "/campaign delete"],
    ["gm", "/campaign info"],
    ["gm", "/undo entry:4"],
    ["gm", "/chapter end"],
    ["gm", "/minifig hit target:Victim"],
    ["gm", "/table show name:Weather"],
    ["gm", "/table add name:Omens"],
    ["gm", "/note add title:Omens"],
    ["gm", "/note edit title:Plot"],
    ["bo", "/character edit"],
    ["bo", "/item add name:Sabre damage:2d6"],
    ["bo", "/market buy item:Oats quantity:999"],
    ["bo", "/chapter status"],
    *(["bo", line] for line in ("/party", "/luck", "/xp", "/item list", "/macro list")),
    *(["bo", line] for line in ("/time show", "/character list", "/check s")),
]
TYPED = {"dice": "2d6", "routine": "science 1h", "skill": "science", "rows": "Rain\nSun"}
PROSE = ("text", "name")  # changed, since a form that edits refuses to change nothing
NUMBERS = r"quantity|price|amount|pips|damage|armour|size|count|days|xp|hours|buy|points|bonus"


def kind_of(step):
    """What a control is for, and the form of its arguments, whomever they name."""
    _, custom_id, *answers = step
    action, _, *args = custom_id.split(":")
    action = action.partition("~")[0]
    named = action.startswith(("act", "screen")) or action in ("look", "page", "share", "pick")
    purpose = [arg for arg in args[:3] if re.fullmatch("[a-z-]+", arg)] if named else []
    shape = ":".join([*args, *(each.get("choice", "") for each in answers)])
    shape = re.sub(r"\d+", "0", re.sub(r"[^\W\d][^:.@]*", "a", re.sub(r"\w{8}@", "@", shape)))
    return action, *purpose, shape


def filled(modal):
    answers = {}
    for box in fields_of(modal):
        key, shown = box["custom_id"], answer_to(box)
        if options := box.get("options"):
            shown = shown or [options[0]["value"]] * box.get("required", True)
            answers[key] = shown if isinstance(shown, str) else "\n".join(shown)
        elif "max_length" in box:
            usual = "2" if re.fullmatch(NUMBERS, key) else TYPED.get(key, "Word")
            wanted = box["required"] or key in ("text", "amount", "backstory")
            answers[key] = f"{shown} too" if shown and key in PROSE else shown or usual * wanted
        else:
            answers[key] = "yes" if shown else ""
    return answers


def next_steps(seen, who):
    if modal := seen.result.modal:
        yield [who, modal["custom_id"], filled(modal)]
    for card in seen.messages:
        for _, custom_id, choice in controls_of(card):
            for presser in [who] if card.flags.ephemeral else ["bo", "gm", "ana"]:
                yield [presser, custom_id, *([{"choice": choice}] if choice else [])]


def starts(ruleset):
    posted = json.loads((HERE / "v2" / f"{ruleset}.buttons.json").read_bytes())
    yield from ([[who, custom_id]] for custom_id in posted for who in ("bo", "gm", "ana"))
    for state in STATES:
        yield from [state] if state else []
        for who in ("bo", "gm", "ana", "cy"):
            yield from ([*state, [who, line]] for line in (*LOOKS, *MORE_LOOKS))
        yield from ([*state, command] for command in COMMANDS)


async def record(ruleset, known):
    queue, tries = deque(starts(ruleset)), Counter()
    with tempfile.TemporaryDirectory() as scratch, recorded(ruleset).open("a") as lines:
        async with Game(Path(scratch)) as game:
            await sit_down(game, ruleset)
            while queue:
                *earlier, step = steps = queue.popleft()
                kind = None if step[1].startswith("/") else kind_of(step)
                tries[kind, step[0]] += 1
                is_screen = kind and kind[0] in (
                    "page",
                    "look",
                    "pick",
                    "screen-pick",
                    "front-pick",
                )
                if kind and tries[kind, step[0]] > (TRIES if is_screen or kind not in known else 2):
                    continue
                seen, deeds = await replay(game, ruleset, steps)
                if kind and deeds and kind not in known:
                    known.add(kind)
                    print(json.dumps({"steps": steps, "deeds": deeds}), file=lines, flush=True)
                wrote = any(deed.startswith(("writes", "journals")) for deed in deeds)
                so_far = steps if wrote else earlier
                queue.extend([*so_far, each] for each in next_steps(seen, step[0]))


if __name__ == "__main__":
    files = [recorded(key) for key in GAMES if recorded(key).exists()]
    lines = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    kinds = {kind_of(line["steps"][-1]) for line in lines}
    with at_any_speed():
        for key in GAMES:
            asyncio.run(record(key, kinds))
