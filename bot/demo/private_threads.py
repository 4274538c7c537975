"""Private threads in simcord, which announces them in their channel where Discord does not."""

from typing import Any

import discord
import simcord


def make_them_unannounced(env: simcord.Env) -> None:
    backend: Any = env.backend
    create = backend.create_thread

    def create_thread(*args: Any, **options: Any) -> Any:
        if options.get("type") != discord.ChannelType.private_thread.value:
            return create(*args, **options)
        thread = create(*args, **options | {"broadcast": False})
        backend.announce_thread_create(thread)
        return thread

    backend.create_thread = create_thread


def may_enter(member: simcord.MemberActor, thread: simcord.ChannelHandle) -> bool:
    try:
        thread.history(viewer=member)
    except simcord.SetupError:
        return False
    return True
