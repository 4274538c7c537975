"""A phone pastes a whole command into its first option. This splits it into its options again."""

import re
from typing import Any

import discord
from discord import AppCommandOptionType as Type
from discord.app_commands import Command, Parameter

from bot.common.errors import Refusal
from bot.common.text import fold, pick, quoted
from bot.ui.ambiguity import Typed
from bot.ui.incoming import check_labels

# In a command's `extras`: its first option is free prose, where "word:" means nothing.
PROSE = {"prose": True}
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_GROUPS = (Type.subcommand.value, Type.subcommand_group.value)
_REPEATABLE = {kind.value for kind in (Type.string, Type.integer, Type.boolean, Type.user)}


def unpack(interaction: discord.Interaction[Any]) -> None:
    """Rewrite the interaction's options in place, before discord.py reads them."""
    holder = _holder_of_options(interaction)
    sent = holder.get("options", ())
    if not any(re.search("[:= ]", str(option["value"])) for option in sent):
        return
    command = interaction.command
    given = {option["name"]: option["value"] for option in sent}
    if isinstance(command, Command) and (options := read(command, given)) != given:
        types = {each.display_name: each.type.value for each in command.parameters}
        holder["options"] = [{"name": n, "type": types[n], "value": v} for n, v in options.items()]


def typed_in(interaction: discord.Interaction[Any]) -> Typed | None:
    """The slash command, unless it has an option that cannot be given again, such as a file."""
    if not isinstance(command := interaction.command, Command):
        return None
    sent = _holder_of_options(interaction).get("options", ())
    if any(option["type"] not in _REPEATABLE for option in sent):
        return None
    return Typed(command.qualified_name, {option["name"]: option["value"] for option in sent})


def _holder_of_options(interaction: discord.Interaction[Any]) -> Any:
    holder: Any = interaction.data
    while holder.get("options") and holder["options"][0]["type"] in _GROUPS:
        holder = holder["options"][0]
    return holder


def read(command: Command[Any, ..., Any], given: dict[str, Any]) -> dict[str, Any]:
    """A command's options, with any that were pasted into its first one in their own places."""
    parameters = {parameter.display_name: parameter for parameter in command.parameters}
    names, options = list(parameters), dict(given)
    if (
        not isinstance(text := given.get(names[0]), str)
        or parameters[names[0]].type is not Type.string
    ):
        return options
    whole = re.fullmatch(rf"(?is)\s*(/?){command.qualified_name}\s+(.+)", text)
    if whole and (whole[1] or check_labels.is_a_check(names)):
        text = whole[2]
    elif command.extras.get("prose") or not (":" in text or check_labels.is_a_check(names)):
        return options
    for name, part in ({names[0]: ""} | split_options(text, names)).items():
        value = _value(parameters[name], part)
        if name != names[0] and name in given and given[name] != value:
            raise Refusal(f"The {name} option is there twice, with different values. Give it once.")
        options[name] = value
    return options


def split_options(text: str, names: list[str]) -> dict[str, str]:
    """Each option's text, by its name."""
    if check_labels.is_a_check(names):
        text = check_labels.standardised(text, names)
    *earlier, last = split_labels(text, names)
    pairs = [*((name, value.removesuffix(",")) for name, value in earlier), last]
    if len(dict(pairs)) < len(pairs):
        raise Refusal(f"An option is in {quoted(text)} twice. Give each only once.")
    return dict(pairs)


def split_labels(text: str, names: list[str]) -> list[tuple[str, str]]:
    """Each option's name and text. Text before any label is the first option's."""
    head, *rest = re.split(rf"(?i)(?:^|\s)({'|'.join(map(re.escape, names))}):", text)
    pairs = [(names[0], head)] if head.strip() or not rest else []
    pairs += [(name.lower(), value) for name, value in zip(rest[::2], rest[1::2], strict=True)]
    return [(name, value.strip()) for name, value in pairs]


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
