"""Lists of items."""

from bot.game.core.documents.items import Inventory
from bot.game.items.holders import Holder, Lot
from bot.game.items.inventory import amount_of


def item_lines(inventory: Inventory) -> list[str]:
    items = sorted(inventory.items.items(), key=lambda item: item[0].casefold())
    return [_item_line(inventory, name, count) for name, count in items]


def _item_line(inventory: Inventory, name: str, count: int) -> str:
    arms = inventory.arms.get(name)
    details = [str(arms), "" if inventory.approved(name) else "not approved"] if arms else []
    return amount_of(name, count) + (f" ({', '.join(filter(None, details))})" if arms else "")


def described_items(holder: Holder) -> list[str]:
    """A line for each item, with its text, and one for what is on the sheet itself."""
    held, lines = holder.inventory, []
    for name in sorted(held.items, key=str.casefold):
        text = f": {held.texts[name]}" if name in held.texts else ""
        lines.append(_item_line(held, name, held.items[name]) + text)
    worn = holder.character.sheet.worn_items() if holder.character else {}
    return lines + (
        [f"Gear: {', '.join(str(Lot(*each)) for each in worn.items())}"] if worn else []
    )
