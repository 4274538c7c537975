"""The controls that open, turn and share pages."""

from bot.game.core import routes
from bot.ui import folding, pages
from bot.ui.controls import control
from bot.ui.outgoing.reply import Reply


@control(routes.look)
async def look(reply: Reply, name: str, key: str = "") -> None:
    await reply.show(name, key)


@control(pages.turn)
async def turn(reply: Reply, name: str, page: int, key: str) -> None:
    await reply.turn_page(name, key, page)


@control(pages.redraw)
async def redraw(reply: Reply, name: str, page: int, key: str) -> None:
    if page == folding.MORE and (more := await reply.run(folding.more_card, name, key)):
        await reply.update(more)
    else:
        await reply.turn_page(name, key, page)


@control(pages.share)
async def share(reply: Reply, name: str, page: int, key: str) -> None:
    await reply.show(name, key, page, share=True)


@control(pages.pick)
async def pick(reply: Reply, name: str, menu: int) -> None:
    await reply.turn_page(name, reply.choice, 0)


@control(pages.pick_screen)
async def pick_screen(reply: Reply, name: str, menu: str) -> None:
    await reply.turn_page(pages.SCREEN, f"{name}:{reply.choice}", 0)


@control(pages.pick_front)
async def pick_front(reply: Reply) -> None:
    await reply.turn_page(routes.PANEL, reply.choice, 0)
