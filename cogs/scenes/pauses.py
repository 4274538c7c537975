"""The button that pauses a scene."""

from bot.game.scenes import pauses
from bot.ui.controls import control
from bot.ui.outgoing.reply import Reply


@control("scene-pause")
async def pause(reply: Reply) -> None:
    await reply.unnamed().play_on_server(pauses.pause, reply.campaign)


PAUSE = pause.button("Pause the scene")
