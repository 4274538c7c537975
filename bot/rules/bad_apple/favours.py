"""What a favour costs. The author says that Reputation calls them in; the prices are ours."""

from bot.common.errors import Refusal
from bot.rules.bad_apple.state import S

PRICES = range(6)


def require_price(price: int) -> None:
    if price not in PRICES:
        raise Refusal(f"A favour costs {PRICES[0]} to {PRICES[-1]}.")


def pay(sheet: S, price: int) -> S:
    require_price(price)
    if price > sheet.reputation:
        raise Refusal(
            f"That costs {price} {sheet.setting.reputation}, and they have {sheet.reputation}."
            " Set a lower price, or decline."
        )
    return sheet.replace(reputation=sheet.reputation - price)
