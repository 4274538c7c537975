"""A GM's screen of who is at the table."""

from bot.common.errors import Refusal
from bot.game.core import admission, roster, routes
from bot.game.core.documents.applications import Application
from bot.game.core.documents.characters import Seat
from bot.game.core.report import Button, Report
from bot.game.core.table import Table
from bot.game.seats import applications, leaving
from bot.game.seats import routes as seat_routes
from bot.ui import markdown as md
from bot.ui.card import Card, Option, in_rows, paragraphs
from bot.ui.controls import Asked, control
from bot.ui.form import Choice
from bot.ui.outgoing.reply import Reply
from bot.ui.pages import GM, back, page
from cogs.seats.cards import seats_line

_MAX_LISTED = 15
_HINT = "/campaign recruit looks for players, and /campaign settings sets joining and seats."


@page("players", on_panel=True)
async def players(table: Table) -> Card:
    table.require_gm("see who is at the table")
    groups = {
        "At the table": admission.players(table),
        "Asking for a seat": [each.user for each in table.all(Application)],
        "Left or removed": _former(table),
    }
    blocks = [
        [f"**{heading}**", *(_line(table, user) for user in users[:_MAX_LISTED])]
        for heading, users in groups.items()
        if users
    ]
    options = [
        Option(table.name_of(user), player.key(user), heading)
        for heading in ("Asking for a seat", "At the table", "Left or removed")
        for user in groups[heading]
    ]
    return Card(
        title="Players",
        body=paragraphs(
            [seats_line(table, await admission.door_of(table))], *blocks, [md.small(_HINT)]
        ),
        rows=[*player.menu("Pick someone", options), [routes.AGREEMENT, back(GM)]],
    )


def _former(table: Table) -> list[int]:
    """Those who are barred, or have left a character behind."""
    return [
        seat.user
        for seat in table.all(Seat)
        if (seat.standing == "removed" or admission.benched(table, seat.user))
        and not admission.application_of(table, seat.user)
    ]


def _line(table: Table, user: int) -> str:
    own = [each for each in roster.party(table) if each.owner == user]
    names = md.clip(roster.names(own or admission.benched(table, user)), 60)
    removed = "removed" if admission.is_removed(table, user) else ""
    return md.esc(" · ".join(filter(None, (table.name_of(user), names, removed))))


@page("player", on_panel=True)
async def player(table: Table, user: int) -> Card:
    table.require_gm("see who is at the table")
    application, buttons = admission.application_of(table, user), list[Button]()
    if application:
        buttons += applications.verdicts(table, application)
    elif not admission.has_seat(table, user):
        buttons.append(applications.give.to(user).button("Give them a seat", "good"))
        buttons += leaving.fates(user) if admission.benched(table, user) else []
    if not admission.is_removed(table, user):
        buttons.append(remove.to(user).button("Remove from the game", "danger"))
    words = md.esc(f"“{application.words}”") if application and application.words else ""
    return Card(
        title=md.esc(table.name_of(user)),
        body=paragraphs([_line(table, user), words]),
        rows=in_rows([*buttons, players.button("◀ Back")], 2),
    )


@control("seat-remove")
async def remove(reply: Reply, user: int) -> None:
    reply.private, reply.returns_to = True, players.address()
    await reply.play_on_server(leaving.remove, reply.campaign, user)


@control("hand-on")
async def hand_on(table: Table, user: int, *, heir: str = "") -> Report:
    return await leaving.hand_on(table, user, int(heir or 0))


@hand_on.form_opened_by(seat_routes.hand_on_ask)
async def _ask_heir(table: Table, user: int) -> Asked:
    names = roster.names(leaving.left_behind(table, user))
    heirs = [Option(table.name_of(each), each) for each in admission.players(table)]
    if not heirs:
        raise Refusal("Nobody else has a seat. /character transfer can give them to a newcomer.")
    hint = "For someone with no seat yet, use /character transfer"
    return f"Hand on {names}", [Choice("heir", "To", heirs, hint=hint)]


def gm_buttons(table: Table) -> list[Button]:
    return [players.button("Players")]
