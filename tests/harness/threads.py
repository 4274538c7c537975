"""The threads that the bot has made for scenes and whispers."""


def made_threads(game, parent=None):
    threads = (parent or game.channel).threads
    return sorted((t for t in threads if not t.name.endswith(": bookkeeping")), key=lambda t: t.id)


def newest_thread(game, parent=None):
    return made_threads(game, parent)[-1]


def members_of(game, thread):
    ids = game.env.backend.get_thread(thread.id).thread_members
    return {name for name, member in game.members.items() if member.id in ids}
