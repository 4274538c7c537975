"""An application's card, a recruiting card, and the list of a server's games."""

from bot.common.display import Tone, counted, listed
from bot.game.campaigns import campaigns
from bot.game.core import admission
from bot.game.core.admission import Door
from bot.game.core.documents.applications import Application
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.seats import agreement, applications, listing, routes
from bot.game.seats.documents import MAX_PITCH, Recruiting
from bot.game.seats.listing import Listed
from bot.ui import markdown as md
from bot.ui.card import Card, Option, menu_rows, paragraphs
from bot.ui.live_cards import live_card

_MAX_CHANNELS, _MAX_GMS = 3, 3


@live_card(EntryKind.SEAT)
async def draw(table: Table, number: int) -> Card | None:
    if recruiting := table.find(Recruiting, number):
        return await _recruiting_card(table, recruiting)
    application = await table.fetch(Application, number)
    return _application_card(table, application) if application else None


def _application_card(table: Table, application: Application) -> Card:
    title, footer = (
        f"{md.esc(table.name_of(application.user))} asks for a seat",
        f"#{application.number}",
    )
    if application.outcome:
        tone = Tone.GOOD if application.outcome == "accepted" else Tone.MIXED
        return Card(
            title=title, body=f"**{application.outcome.title()}**", tone=tone, footer=footer
        )
    characters = [
        f"{md.bold(each.name)} · {md.esc(each.sheet.summary(table.house_rules))}"
        + (" · ⚠️ beyond the usual limits" if each.sheet.awaits_approval else "")
        for each in admission.benched(table, application.user)
    ]
    is_full = admission.free_seats(table) == 0
    lines = [
        application.words and md.esc(f"“{application.words}”"),
        *characters,
        "*On the waiting list, since every seat is taken.*" if is_full else "*A GM decides.*",
    ]
    rows = [applications.verdicts(table, application)]
    return Card(title=title, body=paragraphs(lines), footer=footer, rows=rows)


def gms_of(table: Table) -> str:
    campaign = table.campaign
    gms = [md.esc(table.name_of(user)) for user in campaign.gm_users]
    gms += [f"<@&{role}>" for role in campaign.gm_roles]
    more = [f"{len(gms) - _MAX_GMS} more"] if gms[_MAX_GMS:] else []
    return listed([*gms[:_MAX_GMS], *more]) if gms else "the server's managers"


def seats_line(table: Table, door: Door) -> str:
    players, free = len(admission.players(table)), admission.free_seats(table)
    waiting = f", and {count} waiting" if (count := len(table.all(Application))) else ""
    if door is Door.CLOSED:
        return f"{counted(players, 'player')}, and not taking more"
    if free is None:
        return f"{counted(players, 'player')}, with room for more" if players else "Seats are free"
    if free == 0:
        return f"Full, with {counted(players, 'player')}{waiting}"
    return f"{free} of {counted(table.campaign.seats or 0, 'seat')} free"


async def _recruiting_card(table: Table, recruiting: Recruiting) -> Card:
    door = await admission.door_of(table)
    label = "Join the waiting list" if door is Door.FULL else "Apply"
    return Card(
        author="No longer looking for players" if door is Door.CLOSED else "Looking for players",
        title=md.esc(table.campaign.name),
        body=paragraphs(
            [recruiting.pitch],
            [md.clip(agreement.premise(table), MAX_PITCH)],
            [
                f"**Game** {md.esc(table.ruleset.title)}, run by {gms_of(table)}",
                f"**Pace** {agreement.pace(table)}",
                md.bold(seats_line(table, door)),
            ],
        ),
        tone=Tone.GOOD if door in (Door.OPEN, Door.ASK) else Tone.MIXED,
        rows=[] if door is Door.CLOSED else [[routes.apply.to(table.id).button(label, "main")]],
        is_settled=True,
        may_be_deleted=True,
    )


async def games_card(server: Server) -> Card:
    games, founders = await listing.games(server), server.directory.founders
    options = [
        Option(game.table.campaign.name, game.table.id, seats_line(game.table, game.door))
        for game in games
        if game.may_apply
    ]
    start = ""
    if campaigns.may_found(server, server.caller):
        start = "Start your own with `/campaign create`."
    elif founders:
        start = f"Anyone with <@&{founders}> can start one."
    return Card(
        title="Games on this server",
        body=paragraphs(*(list(map(_game_lines, games)) or [["None that you can see."]]), [start]),
        rows=menu_rows("Ask to join one", routes.apply_pick.to(), options),
        private=True,
    )


def _game_lines(game: Listed) -> list[str]:
    table = game.table
    mark = " · 💤 stalled" if game.is_stalled else " · archived" if table.campaign.archived else ""
    channels = " ".join(f"<#{each}>" for each in game.channels[:_MAX_CHANNELS])
    last = f"last played {md.when(game.last_active)}" if game.last_active else ""
    return [
        f"{md.bold(table.campaign.name)}{mark}",
        f"{md.esc(table.ruleset.title)}, run by {gms_of(table)}",
        " · ".join(filter(None, (channels or "In a channel that is closed to you", last))),
        "" if table.campaign.archived else seats_line(table, game.door),
    ]
