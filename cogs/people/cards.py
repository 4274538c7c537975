"""The list of a person's games."""

from bot.common.display import counted, listed
from bot.common.hours import show_hours
from bot.common.time_zones import city_of
from bot.game.core.preferences import Preferences
from bot.game.people.my_games import Game, Owed
from bot.ui import markdown as md
from bot.ui.card import paragraphs
from cogs.people.finding import Found

_ROOM = 3300  # characters for the games, so that the card also fits in a panel's place
# How many of a game's debts to show, and the longest name. The first that fits is used.
_DETAIL = ((3, 70), (2, 50), (1, 40), (1, 16))


def games_text(found: Found, now: int, with_servers: bool) -> str:
    for most, width in _DETAIL:
        blocks = []
        for heading, waits in (("Waiting for you", True), ("Nothing to do", False)):
            games = [game for game in found.games if bool(game.owed) == waits]
            blocks += [f"### {heading}"] if games else []
            for game in games:
                server = found.servers.get(game.guild, "") if with_servers else ""
                blocks.append("\n".join(_game_lines(game, server, now, most, width)))
        if len(text := "\n".join(blocks)) <= _ROOM:
            break
    return paragraphs([text], [_unanswered(len(found.unanswered))])


def _game_lines(game: Game, server: str, now: int, most: int, width: int) -> list[str]:
    channel = _label(f"#{game.place.name}" if game.place.name else "Go there", width)
    link = md.link(channel, f"{game.guild}/{game.place.channel}")
    head = [md.bold(md.clip(game.name, width)), md.esc(md.clip(server, width)), link]
    hidden = len(game.owed[most:])
    notes = [
        md.esc(md.clip(_part(game), width)),
        f"{hidden} more to do" if hidden else "",
        "" if game.owed else md.esc(md.clip(game.others_move, width)),
        f"Away {until(game.away_until)}" if game.away else "",
        f"On a break {until(game.break_until)}" if game.break_until else "",
    ]
    return [
        " · ".join(filter(None, head)),
        *(_owed_line(each, now, width) for each in game.owed[:most]),
        f"-# {' · '.join(filter(None, notes))}",
    ]


def _label(text: str, width: int) -> str:
    """Discord shows a link's label with its backslashes, so marks are dropped and not escaped."""
    return md.clip("".join(c for c in text if c not in "[]()<>*_~|`\\/@"), min(width, 30))


def _part(game: Game) -> str:
    roles = ["run it"] * game.is_gm + [f"play {listed(game.characters)}"] * bool(game.characters)
    return f"You {' and '.join(roles)}"


def _owed_line(owed: Owed, now: int, width: int) -> str:
    when = f"since {md.when(owed.since)}"
    if owed.deadline:
        when = f"{'was due' if owed.deadline <= now else 'due'} {md.when(owed.deadline)}"
    link = f" · {md.link('Open', owed.post)}" if owed.post else ""
    return f"▸ {md.esc(md.clip(owed.what, width))} · {when}{link}"


def until(moment: int | None) -> str:
    return f"until <t:{moment}:f>" if moment else "until you are back"


def _unanswered(servers: int) -> str:
    if not servers:
        return ""
    return f"⚠️ I could not look at {counted(servers, 'server')} just now, so games may be missing."


def settings_line(chosen: Preferences) -> str:
    line = f"Reminders come {'by direct message' if chosen.dm_channel else 'in the server'}"
    if quiet := chosen.quiet:
        zone = city_of(quiet.timezone)
        line += f" · Quiet from {show_hours(quiet.start, quiet.end)}, {zone} time"
    return line
