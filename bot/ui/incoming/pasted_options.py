"""A phone pastes a whole command into its first option. This deals the options back out."""

import re
from typing import Any

import discord
from discord import AppCommandOptionType as Type
from discord.app_commands import Command, Parameter

from bot.rules.errors import Refusal
from bot.rules.text import fold, pick, quoted

# In a command's `extras`: its first option is free prose, where "word:" means nothing.
PROSE = {"prose": True}
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


def unpack(interaction: discord.Interaction[Any]) -> None:
    """Rewrite the interaction's options in place, before discord.py reads them."""
    command = interaction.command
    if not isinstance(command, Command) or command.extras.get("prose"):
        return
    options: Any = interaction.data
    for _ in command.qualified_name.split()[1:]:
        options = options["options"][0]
    given = {option["name"]: option for option in options.get("options", ())}
    if not any(":" in str(option["value"]) for option in given.values()):
        return
    parameters = {parameter.display_name: parameter for parameter in command.parameters}
    first = given.get(next(iter(parameters), ""))
    if not first or first["type"] != Type.string.value or ":" not in first["value"]:
        return
    for name, text in _split(first["value"], command.qualified_name, list(parameters)).items():
        value = _value(parameters[name], text)
        if name != first["name"] and name in given and given[name]["value"] != value:
            raise Refusal(f"The {name} option is there twice, with different values. Give it once.")
        given[name] = {"name": name, "type": parameters[name].type.value, "value": value}
    options["options"] = list(given.values())


def split_labels(text: str, names: list[str]) -> list[tuple[str, str]]:
    """Each option's name and text. Text before any label is the first option's."""
    head, *rest = re.split(rf"(?i)(?:^|\s)({'|'.join(map(re.escape, names))}):", text)
    pairs = [(names[0], head)] if head.strip() or not rest else []
    pairs += [(name.lower(), value) for name, value in zip(rest[::2], rest[1::2], strict=True)]
    return [(name, value.strip()) for name, value in pairs]


def _split(text: str, command: str, names: list[str]) -> dict[str, str]:
    text = text.strip().removeprefix(f"/{command} ")
    if "diff" in names:
        text = re.sub(r"(?i)(?<=\s)difficulty:", "diff:", text)
    *earlier, last = split_labels(text, names)
    pairs = [*((name, value.removesuffix(",")) for name, value in earlier), last]
    values = {names[0]: ""} | dict(pairs)
    if len(dict(pairs)) < len(pairs):
        raise Refusal(f"An option is in {quoted(text)} twice. Give each once.")
    return values


def _value(parameter: Parameter, text: str) -> object:
    """Discord's client checks only what it sends as options, so its checks are repeated here."""
    name, low, high = parameter.display_name, parameter.min_value, parameter.max_value
    if parameter.choices:
        choices = {str(c.value): c.value for c in parameter.choices}
        return pick(text, choices | {c.name: c.value for c in parameter.choices}, name)
    if parameter.type is Type.string:
        if high is not None and len(text) > high:
            raise Refusal(f"The {name} option can be {high} characters long.")
        return text
    if parameter.type is Type.boolean and fold(text) in _TRUTH:
        return _TRUTH[fold(text)]
    whole = re.fullmatch(r"([-+]?\d{1,12})(?: ·.*)?", fold(text).removeprefix("#"))
    if parameter.type is Type.integer and whole:
        value = int(whole[1])
        if (low is not None and value < low) or (high is not None and value > high):
            raise Refusal(f"The {name} option takes a number from {low} to {high}, not {value}.")
        return value
    wanted = {Type.integer: "a whole number", Type.boolean: "True or False"}.get(parameter.type)
    if wanted is None:
        raise Refusal(f"The {name} option cannot be pasted. Pick it from the command's options.")
    raise Refusal(f"The {name} option takes {wanted}, not {quoted(text)}.")
