"""Damaging one field of an export, and playing a round of everything on what is accepted."""

import json
from collections import Counter

from bot.common.durations import DAY
from bot.demo.simulation import controls_of
from tests.harness.scenes import set_scene
from tools.command_reference import leaves

MISSING = object()
STRING, ATTACHMENT = 3, 11
NUMBERS = (0, 1, 2, 3, 19, 99, 999, 10**9, 2**31 - 1, 2**37 - 1, 2**63, -1)
TEXTS = ("", " ", "Sience", "party", "x" * 50, "x" * 5000)
WORDS = {
    **dict.fromkeys(("skill", "their_skill"), "science"),
    **dict.fromkeys(("target", "against", "to", "who"), "Dummy"),
    "name": "Rope",
    "title": "Plot",
    "dice": "2d6",
    "stat": "credits",
    "diff": "easy",
}
# What `set_scene` leaves out, so that the export holds every kind of document.
MORE = {
    "bad-apple": [
        ("ana", "/check science diff:20 effort:5"),
        ("ana", "/trial"),
        ("ana", "/character trait skill:science name:Coils bonus:2"),
        ("ana", "/oppose skill:science effort:2 against:Dummy"),
        ("gm", "/request science diff:15 who:Own"),
        ("bo", "/orders effort:3 routine:science 2h"),
    ],
    "adventurer": [("bo", "/orders effort:1"), ("ana", "/task science")],
    "bricks": [
        ("gm", "/campaign settings house_rules:attack die 8"),
        ("ana", "/minifig attack target:Dummy"),
    ],
}
EVERY_GAME = [
    ("gm", "/campaign settings real_time:true timezone:Europe/London"),
    ("ana", "/say text:Hello"),
    ("ana", "/item add name:Lamp character:party"),
    ("ana", "/undo"),
    ("ana", "/orders away:3 days"),
]
# In this order, since each takes away something that the earlier commands need.
LAST = (
    *("turn end", "session end", "chapter end", "epic end", "character retire"),
    *("character transfer", "campaign archive", "campaign unbind", "campaign create"),
)


async def full_export(game, ruleset):
    await set_scene(game, ruleset)
    for who, line in (*MORE[ruleset], *EVERY_GAME):
        await getattr(game, who)(line)
    (content,) = (await (await game.gm("/campaign export format:json")).files()).values()
    await game.gm("/campaign archive")
    return content


def damages(value, path=()):
    """Every (path, wrong value) for the fields under `value`."""
    if isinstance(value, dict):
        wrong = [{}, value | {"Sience": 1}]
        children = value.items()
    elif isinstance(value, list):
        wrong = [[], value * 2, value[::-1], [*value, 1]]
        children = enumerate(value)
    elif isinstance(value, bool):
        wrong, children = [not value], ()
    elif isinstance(value, str):
        wrong, children = ("0", "7") if value.isdigit() else TEXTS, ()
    else:
        wrong, children = (*NUMBERS, *([value - 1, value + 1] if value else [])), ()
    if path:
        yield from ((path, each) for each in (*wrong, None, MISSING) if each != value)
    for key, child in children:
        yield from damages(child, (*path, key))


def damaged(content, *changes):
    file = json.loads(content)
    for (*parents, last), wrong in changes:
        holder = file
        for key in parents:
            holder = holder[key]
        if wrong is MISSING:
            del holder[last]
        else:
            holder[last] = wrong
    return json.dumps(file).encode()


async def play_a_round(game, channel, deadline_first):
    """An error is logged, or breaks one of Discord's limits, and either fails the test."""
    gm, bo, ana = (player.at(channel) for player in (game.gm, game.bo, game.ana))
    if deadline_first:
        await game.pass_time(3 * DAY)
    for player in (bo, gm):
        await _press_on(player, await player("/waiting"), Counter())
    await game.pass_time(3 * DAY)
    await ana("/trial")
    commands = leaves(game.bot.command_payloads())
    for name in [*(each for each in commands if each not in LAST), *LAST]:
        for_a_gm = commands[name]["description"].startswith("GM")
        required = [option for option in commands[name].get("options", ()) if option["required"]]
        given = {option["name"]: _value(game, option) for option in required}
        await (gm if for_a_gm else bo)(f"/{name}", **given)
        game.dismiss_private_cards()


async def _press_on(player, seen, pressed):
    """Press what a card offers, then what those cards offer, up to three of each kind."""
    offered = [each for message in seen.messages for _, each, _ in controls_of(message)]
    for custom_id in offered:
        action = custom_id.partition(":")[0]
        if pressed[action] < 3 and not pressed[custom_id] and action not in ("look", "page"):
            pressed.update({action, custom_id})
            await _press_on(player, await player.use_control(custom_id, "1"), pressed)


def _value(game, option):
    if "choices" in option:
        return option["choices"][0]["value"]
    if option["type"] == STRING:
        return WORDS.get(option["name"], "x")
    return {4: 1, 5: True, ATTACHMENT: ("a.json", b"{}")}.get(option["type"], game.cy.member)
