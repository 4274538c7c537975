"""What a private card needs once it has been used, if nothing else redraws it."""

from typing import Any

import discord

from bot.ui.card import parts_of
from bot.ui.form import RETRY

_MENU = discord.ComponentType.string_select.value


def put_back(interaction: discord.Interaction[Any]) -> dict[str, Any] | None:
    """The edit to make to the card that the interaction came from, if it needs one.

    Discord sends nothing for an option that is already selected, so a menu is drawn again. A form
    that has been sent has no more use for the button that offered another try at it.
    """
    source = interaction.message
    data: Any = interaction.data or {}
    is_form = interaction.type is discord.InteractionType.modal_submit
    if not (source and (is_form or data.get("component_type") == _MENU)):
        return None
    parts = list(parts_of(source.components))
    has_menu = any(isinstance(part, discord.SelectMenu) for part in parts)
    if not (source.flags.ephemeral and (has_menu or any(map(_is_retry, parts)))):
        return None
    kind = discord.ui.LayoutView if source.flags.components_v2 else discord.ui.View
    view = kind.from_message(source, timeout=None)
    for item in filter(_is_retry, list(view.walk_children())):
        view.remove_item(item)
    view.stop()
    return {"view": view}


def _is_retry(control: object) -> bool:
    return str(getattr(control, "custom_id", "")).startswith(f"{RETRY}:")
