"""The buttons on a fight's cards that open a screen or a form of the panel."""

from typing import TypeVar

from bot.game.core.documents.characters import handle_of
from bot.game.fights import routes
from bot.ui.controls import control
from bot.ui.outgoing.reply import Reply
from bot.ui.pages import PageRoute
from cogs.fights import attack_panel, gm_panel, move_panel, wound_panel
from cogs.fights.attack_panel import Aim

T = TypeVar("T")


@control(routes.attack)
async def attack(reply: Reply, call: int) -> None:
    await _open(reply, attack_panel.attack, Aim(call))


@control(routes.turn_on)
async def turn_on(reply: Reply, call: int, character: int, target: int) -> None:
    await _open(reply, attack_panel.attack, Aim(call, character, target))


@control(routes.move)
async def move(reply: Reply, call: int) -> None:
    await _open(reply, move_panel.move, Aim(call))


@control(routes.referee)
async def referee(reply: Reply, fight: int) -> None:
    await _open(reply, gm_panel.fight_screen, fight)


@control(routes.send)
async def send_all(reply: Reply, call: int) -> None:
    await gm_panel.send.start(reply, gm_panel.send.key(call))


@control(routes.damage)
async def damage(reply: Reply, character: int) -> None:
    await wound_panel.damage.start(reply, handle_of(character))


async def _open(reply: Reply, page: PageRoute[[T]], key: T) -> None:
    reply.private = True
    await reply.open(await reply.run(page.card, key))
