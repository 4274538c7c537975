"""What someone sees who thinks of joining: in the game's channel, or from a recruiting card."""

from bot.common.display import Tone
from bot.game.campaigns import channels
from bot.game.characters import applying
from bot.game.characters import routes as character_routes
from bot.game.core import admission, roster
from bot.game.core import routes as shared_routes
from bot.game.core.admission import Door
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.seats import applications, routes
from bot.ui import markdown as md
from bot.ui.card import Card, in_rows, paragraphs
from bot.ui.controls import control
from bot.ui.form import Field, Form
from bot.ui.outgoing.reply import Reply
from cogs.seats import agreement, cards
from cogs.story.situation import scene_line

_PREMISE = 900  # characters


def is_newcomer(table: Table) -> bool:
    """Someone whose characters have all retired or died is told of those instead."""
    own = [each for each in table.all(Character) if roster.owns(table, each)]
    return admission.is_outside(table) or not (own or table.is_gm)


def front(table: Table, catch_up: Button) -> Card:
    """The panel of someone who has no character in the party."""
    lines, buttons = _ways_in(table)
    others = [*([catch_up] if table.next_number > 1 else []), shared_routes.AGREEMENT]
    return Card(
        author=f"{table.ruleset.title} · {cards.seats_line(table, table.door)}",
        title=md.esc(table.campaign.name),
        body=paragraphs(
            [agreement.premise_of(table, _PREMISE)],
            [scene_line(table)],
            agreement.terms(table),
            lines,
        ),
        rows=[*in_rows(buttons, 2), others],
    )


def _ways_in(table: Table) -> tuple[list[str], list[Button]]:
    user, is_outside = table.caller.user, admission.is_outside(table)
    application, own = admission.application_of(table, user), admission.benched(table, user)
    is_shut = admission.is_removed(table, user) or (table.door is Door.CLOSED and not application)
    if table.campaign.archived:
        return ["⏸️ This campaign is archived, so it can be read but not played."], []
    if is_outside and is_shut:
        return [md.esc(str(admission.no_seat(table)))], []
    lines, buttons = [], []
    if application:
        receipt = applying.receipt(table, application)
        lines += [md.bold(f"{receipt.title}."), *map(md.line, receipt.lines)]
        buttons.append(applications.withdraw.to(table.id).button("Withdraw"))
    elif is_outside and (own or table.door is not Door.OPEN):
        buttons.append(_ask_button(table))
    if own:
        sheet = shared_routes.look.to("sheet", own[-1].handle).button("Sheet")
        edit = character_routes.edit.to(own[-1].handle).button("Edit details")
        joins = f"{roster.names(own)} will be in the party once you have a seat."
        return [*lines, md.esc(joins)], [*buttons, sheet, edit]
    ready = roster.ready_made(table)
    making = "Roll a life, build a character" if table.ruleset.has_careers else "Build a character"
    making = making if ready else making.replace(", ", " or ")
    choice = making + (", or take one that is ready to play." if ready else ".")
    if application or not is_outside or table.door is Door.OPEN:
        lines.append(md.bold(choice))
    else:
        then = "goes on the waiting list" if table.door is Door.FULL else "goes to a GM"
        lines.append(f"{md.bold(choice)} Your request for a seat then {then}.")
    lines += [md.esc(f"• {each.name}, {each.role}: {each.highlights}") for each in ready]
    return lines, [*roster.ways_to_begin(table), *buttons]


def _ask_button(table: Table) -> Button:
    if table.door is Door.OPEN:
        return applications.apply.to(table.id).button("Take a seat", "main")
    label = "Join the waiting list" if table.door is Door.FULL else "Ask for a seat"
    return ask.to(table.id).button(label, "main")


async def _door_card(server: Server, campaign: int, with_premise: bool) -> Card:
    """It may be in any channel, where only buttons that name their campaign work."""
    table = await applications.at_the_door(server, campaign)
    title, user = md.esc(table.campaign.name), table.caller.user
    next_step = md.line(applications.next_step(table, channels.home(server, table)))
    if not admission.is_outside(table):
        lines = (
            ["You are a GM of this game."] if table.is_gm else ["**You have a seat.**", next_step]
        )
        return Card(title=title, body=paragraphs(lines), tone=Tone.GOOD, private=True)
    if application := admission.application_of(table, user):
        receipt = applying.receipt(table, application)
        lines = [md.bold(f"{receipt.title}."), *map(md.line, receipt.lines), next_step]
        rows = [[applications.withdraw.to(campaign).button("Withdraw")]]
        return Card(title=title, body=paragraphs(lines), rows=rows, private=True)
    admission.require_way_in(table)
    latest = await applications.latest_of_caller(table)
    if latest and latest.outcome == "declined":
        body = "The GM has not given you a seat this time. `/campaign list` has other games."
        rows = [[ask.to(campaign).button("Ask again")]]
        return Card(title=title, body=body, tone=Tone.MIXED, rows=rows, private=True)
    return Card(
        author=f"{table.ruleset.title} · {cards.seats_line(table, table.door)}",
        title=title,
        body=paragraphs(
            [agreement.premise_of(table, _PREMISE)] if with_premise else [], agreement.terms(table)
        ),
        rows=[[_ask_button(table)]],
        private=True,
    )


@control(routes.apply)
async def show_door(reply: Reply, campaign: int) -> None:
    reply.private = True
    await reply.send(await reply.run_on_server(_door_card, campaign, with_premise=False))


@control(routes.apply_pick)
async def show_picked_door(reply: Reply) -> None:
    reply.private = True
    await reply.send(await reply.run_on_server(_door_card, int(reply.choice), with_premise=True))


@control("apply-ask")
async def ask(reply: Reply, campaign: int) -> None:
    await reply.run_on_server(applications.require_applicant, campaign)
    hello = "Anything that the GM should know. The table can read it too."
    field = Field(
        "text", "A word about yourself", applications.MAX_WORDS, example=hello, lines=True
    )
    await reply.ask(Form("Ask for a seat", send.to(campaign), [field]))


@control("apply-send")
async def send(reply: Reply, campaign: int, *, text: str = "") -> None:
    reply.private = True
    await reply.play_on_server(applications.apply, campaign, words=text)
