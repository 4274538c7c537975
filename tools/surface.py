"""What users have been offered, one promise a line. `make docs` adds lines and removes none."""

import argparse
import asyncio
from collections.abc import Iterator
from pathlib import Path

from discord import AppCommandOptionType
from pydantic import BaseModel

from bot import cli
from bot.client import Arbiter
from bot.config import Settings
from bot.game.core.documents.base import COLLECTIONS
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import EntryKind
from bot.rules.registry import CHOICES
from bot.ui.actions import ACTIONS
from bot.ui.controls import Control
from bot.ui.pages import PAGES, SCREEN
from tools.command_reference import SLASH, Payload, leaves, unconnected_bot

SNAPSHOT = Path(__file__).parents[1] / "tests" / "compatibility" / "surface.txt"


def promised() -> set[str]:
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())


def offered(bot: Arbiter) -> set[str]:
    return {
        *_commands(bot.command_payloads()),
        *_controls(bot.gate.controls),
        *_stored(),
        *_flags("arbiter", cli._parser()),
        *(f"setting {name}" for name in Settings.model_fields),
    }


def _commands(payloads: list[Payload]) -> Iterator[str]:
    yield from (f"/log kind: takes {kind}" for kind in EntryKind)  # suggested, and not a choice
    yield from (f"menu {each['name']}" for each in payloads if each["type"] != SLASH)
    for name, command in leaves(payloads).items():
        yield f"/{name}"
        for place, option in enumerate(command.get("options", ())):
            label = f"/{name} {option['name']}:"
            yield f"{label} {AppCommandOptionType(option['type']).name}"
            yield from (f"{label} takes {choice['value']}" for choice in option.get("choices", ()))
            if not option["required"]:
                yield f"{label} optional"
            if place == 0:
                yield f"{label} first"  # unlabelled text goes there


def _controls(controls: dict[str, Control[...]]) -> Iterator[str]:
    yield from (name.replace(":", " ") if ":" in name else f"look-up {name}" for name in PAGES)
    yield f"look-up {SCREEN}"
    yield from (f"action {name}" for name in ACTIONS)
    for name, control in controls.items():
        yield f"control {name}"
        yield from (f"control {name} {at}: {kind}" for at, kind in enumerate(control.id_types))


def _stored() -> Iterator[str]:
    """The name of every stored kind of document, and of each field within one."""
    sheets = {f"sheet {key}": game.sheet_type for key, game in CHOICES.items()}
    kinds: dict[str, type[BaseModel]] = {**COLLECTIONS, **sheets, "facts": Facts}
    for name, kind in kinds.items():
        schema = kind.model_json_schema(mode="validation")
        yield from (f"stored {name}{path}" for path in _paths(schema, schema.get("$defs", {})))


def _paths(schema: Payload, models: Payload) -> Iterator[str]:
    yield ""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        # Dropped from `models`, so that a model which holds itself is followed only once.
        yield from _paths(models.get(name, {}), {k: m for k, m in models.items() if k != name})
    for key, field in schema.get("properties", {}).items():
        yield from (f".{key}{path}" for path in _paths(field, models))
    parts = [schema.get("items"), schema.get("additionalProperties")]
    parts += [part for key in ("anyOf", "oneOf", "prefixItems") for part in schema.get(key, ())]
    for part in parts:
        yield from _paths(part, models) if isinstance(part, dict) else ()


def _flags(prefix: str, parser: argparse.ArgumentParser) -> Iterator[str]:
    yield prefix
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from _flags(f"{prefix} {name}", subparser)
        elif action.dest != "help":
            yield from (f"{prefix} {flag}" for flag in action.option_strings or [action.dest])


if __name__ == "__main__":
    lines = promised() | offered(asyncio.run(unconnected_bot()))
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
