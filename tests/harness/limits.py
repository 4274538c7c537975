"""Discord's documented limits, which simcord does not check."""

import re

import discord

from bot.ui.card import parts_of


def check_message(message):
    embeds = message.embeds
    assert len(message.content) <= 2000
    assert sum(map(len, embeds)) <= 6000
    for embed in embeds:
        assert len(embed.title or "") <= 256
        assert len(embed.description or "") <= 4096
        assert len(embed.author.name or "") <= 256
    parts = list(parts_of(message.components))
    if message.flags.components_v2:
        assert len(parts) <= 40
        assert sum(len(getattr(part, "content", "")) for part in parts) <= 4000
        assert (embeds, message.content) == ([], "")
    else:
        assert len(message.components) <= 5
    assert all(0 < len(row.children) <= 5 for row in parts if isinstance(row, discord.ActionRow))
    controls = [part for part in parts if hasattr(part, "custom_id")]
    assert len({control.custom_id for control in controls}) == len(controls)
    for control in controls:
        assert len(control.custom_id) <= 100
        options = getattr(control, "options", None)
        if options is None:
            assert 0 < len(control.label) <= 80
        else:
            assert 0 < len(options) <= 25
            assert len({option.value for option in options}) == len(options)
            assert all(len(o.label) <= 100 and len(o.value) <= 100 for o in options)


def check_modal(modal):
    assert len(modal["title"]) <= 45
    assert len(modal["custom_id"]) <= 100
    assert 1 <= len(modal["components"]) <= 5
    for row in modal["components"]:
        box = row["component"]
        assert len(row["label"]) <= 45
        assert len(box.get("placeholder") or "") <= 100
        assert len(row.get("description") or "") <= 100
        assert len(box.get("value") or "") <= box.get("max_length", 0) <= 4000
        if (options := box.get("options")) is not None:
            assert 0 < len(options) <= (25 if box["type"] == 3 else 10)
            assert len({option["value"] for option in options}) == len(options)
            assert all(0 < len(o["label"]) <= 100 and 0 < len(o["value"]) <= 100 for o in options)
            assert sum(bool(o.get("default")) for o in options) <= box.get("max_values", 1)


def check_choices(choices):
    assert len(choices) <= 25
    assert all(0 < len(c["name"]) <= 100 and len(str(c["value"])) <= 100 for c in choices)


def check_command(command):
    """One top-level command, as it is synced."""
    assert _check_node(command) <= 8000, command["name"]


def _check_node(node):
    options, choices = node.get("options", []), node.get("choices", [])
    if "description" in node:
        assert re.fullmatch(r"[-_a-z0-9]{1,32}", node["name"])
        assert 1 < len(node["description"]) <= 100, node
    assert len(options) <= 25
    assert len(choices) <= 25
    assert not (choices and node.get("autocomplete"))
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_check_node, [*options, *choices]))
