"""Choosing an effort and traits, for every card and screen that rolls a check."""

from collections.abc import Callable, Mapping

from bot.common.display import signed
from bot.game.core.report import Button
from bot.game.core.routing import Target
from bot.game.core.table import Table
from bot.ui.card import Option, Row, menu_rows


def trait_menu(traits: Mapping[str, int], bits: int, target: Target) -> list[Row]:
    return menu_rows("Add or remove a trait", target, trait_options(traits, bits, str))


def trait_options(
    traits: Mapping[str, int], bits: int, key_for: Callable[[int], str]
) -> list[Option]:
    """Each turns a trait on or off. `key_for` makes its value from the whole new set, as bits."""
    return [
        toggle(f"{name} {signed(bonus)}", bool(bits >> place & 1), key_for(bits ^ 1 << place))
        for place, (name, bonus) in enumerate(traits.items())
    ]


def toggle(label: str, is_on: bool, key: str) -> Option:
    return Option(f"✓ {label}" if is_on else label, key)


def effort_buttons(table: Table, with_effort: Callable[[int], Target]) -> list[Button]:
    if not table.ruleset.efforts:
        return [with_effort(0).button("Roll", "main")]
    return [with_effort(effort).button(str(effort)) for effort in table.ruleset.efforts]
