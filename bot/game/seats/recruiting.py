"""A card that looks for players, in any channel, and stays true as seats are taken."""

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.common.text import clean_prose
from bot.game.campaigns import campaigns
from bot.game.core import admission
from bot.game.core.documents.applications import Application
from bot.game.core.documents.campaign import Campaign
from bot.game.core.documents.characters import Seat
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_as_it_is
from bot.game.core.report import Report
from bot.game.core.server import Server
from bot.game.seats import agreement
from bot.game.seats.documents import MAX_PITCH, MAX_RECRUITING, Recruiting
from bot.game.story.documents import Premise

_SHOWN = tuple(kind.ref_for() for kind in (Application, Campaign, Premise, Seat))


async def put_up(server: Server, query: str | None, pitch: str | None, seats: int | None) -> Report:
    """In the caller's channel. In a game that has no premise, the pitch becomes it."""
    table = await campaigns.named_or_own(server, query)
    table.require_gm("recruit players")
    table.require_unarchived()
    table.require_voice()
    table.require_posting()
    if await admission.joining(table) == "closed":
        raise Refusal("This game is closed. Open it with /campaign settings joining:ask.")
    pitch = clean_prose(pitch or "", "pitch", MAX_PITCH)
    if pitch and not agreement.premise(table):
        await agreement.set_premise(table, pitch)
    if not agreement.premise(table):
        raise Refusal("Say what the game is about, in the pitch option.")
    # Whoever comes from a card is a stranger, so the door asks unless a GM has chosen otherwise.
    campaign = table.campaign
    table.save(campaign.replace(joining=campaign.joining or "ask", seats=seats or campaign.seats))
    for oldest in table.all(Recruiting)[: 1 - MAX_RECRUITING]:
        table.delete_without_undo(oldest)
    number = table.record(EntryKind.SEAT, "", secret="A recruiting card is put up.", final=True)
    pitch, caller = "" if pitch == agreement.premise(table) else pitch, table.caller
    table.save_without_undo(
        Recruiting(number=number, channel=caller.channel, pitch=pitch, author=caller.user)
    )
    card = Report(title="", number=number, opens_live_card=True)
    table.shown_apart.add(number)
    queue_as_it_is(table, table.caller.channel, card, [number])
    return Report(
        title="The recruiting card is up",
        lines=["I keep its free seats current. To take it down, delete it."],
        tone=Tone.GOOD,
        private=True,
    )


def note_changes(server: Server) -> None:
    """Have the cards redrawn that the coming commit may outdate."""
    written = server.transaction.batch.documents
    for campaign in {campaign for campaign, ref in written if ref.startswith(_SHOWN)}:
        if table := server.tables.get(campaign):
            table.live_cards.update(card.number for card in table.all(Recruiting))
            table.live_cards.update(each.number for each in table.all(Application))
