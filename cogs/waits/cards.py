"""What /waiting shows, and the line that says when a wait is due."""

from bot.common.durations import DAY
from bot.game.core import claims, presence, roster, routes
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.documents.scenes import Cast, Pause
from bot.game.core.links import post_of
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.journal.history import numbered
from bot.game.posts import pace
from bot.game.waits import breaks, deadlines, prose_answers, waiting
from bot.game.waits.waiting import Wait
from bot.ui import markdown as md
from bot.ui.card import Card, in_rows
from bot.ui.pages import Page, page
from cogs.story.situation import who_is_where
from cogs.waits import claims as wait_claims
from cogs.waits.twins import told_apart
from db.journal import Entry

_QUIET = 2 * DAY


def nothing_owed(table: Table) -> str:
    if not (latest := _stalled_since(table)):
        return "Nobody. The story is free to move."
    return (
        f"Nothing is owed, but the story has stalled: its last post was {md.when(latest)}."
        " Anyone can move it on with a post."
    )


def _stalled_since(table: Table) -> int:
    latest = pace.latest_post(table) if pace.is_followed(table) else 0
    return latest if latest and table.now - latest >= _QUIET else 0


def last_posts(table: Table) -> str:
    """For a GM, in a game that is followed."""
    if not (table.is_gm and pace.is_followed(table) and (found := pace.last_posts(table))):
        return ""
    lines = [
        md.esc(f"{character.name} ({table.name_of(character.owner)})")
        + f" · {md.when(at) if at else 'not yet'}"
        + (" · away" if roster.is_away(table, character) else "")
        for character, at in found
    ]
    return "\n".join(["**Last posted**", *lines])


MAX_WAITING_BUTTONS = 20


def due_line(table: Table, moment: int | None) -> str:
    if not moment:
        return ""
    # A pause may have moved the deadline, and the new time is not kept once it has passed.
    return f"Due {md.deadline(moment)}" if moment > table.now else "The deadline has passed."


def break_line(table: Table) -> str:
    """A break, and any pause in a scene that the reader may read."""
    held = presence.pause_of(table, table.caller.channel)
    others = [p for p in table.all(Pause) if p.until is None and p != held]
    others = [p for p in others if table.is_gm or p.channel in table.reader.channels]
    lines = [
        md.line(breaks.line(table)),
        "⏸️ This scene is paused until a GM resumes it." if held else "",
        *(f"⏸️ <#{each.channel}> is paused." for each in others[:3]),
    ]
    return "\n".join(filter(None, lines))


def in_which_scene(table: Table, entry: Entry | None, wait: Wait) -> str:
    """For a wait in another scene. Whose move it is says where by itself."""
    if entry is None or wait.is_informal or entry.channel not in table.reader.channels:
        return ""
    is_apart = table.find(Cast, entry.channel) != presence.cast_here(table)
    return f" · in <#{entry.channel}>" if is_apart else ""


def prose_line(table: Table, wait: int, character: Character) -> str:
    at = prose_answers.roll_time(table, wait, character)
    return f"✍️ {md.esc(character.name)} posted: I roll {md.when(at)}" if at else ""


async def waiting_card(table: Table) -> Card:
    blocks, mine, theirs = list[str](), list[Button](), list[Button]()
    for wait in await deadlines.all_that_is_awaited(table):
        entry = await table.journal.get(wait.number)
        owes = [c for c in wait.owing if waiting.plays(table, c)]
        # Whoever owes may answer even when the channel is gone or closed to them.
        asked = wait.asked_by == table.caller.user
        concerned = (owes or asked or table.is_gm) and not table.for_everyone
        if entry and (concerned or table.reader.reading(entry)):
            card = await table.opening(wait.number)  # which may be another entry's
            blocks.append(_wait_block(table, wait, card or entry))
            mine += wait.offers if owes else []
            theirs += wait.gm_offers if table.is_gm else wait.asker_offers if asked else []
    open_claims = await _claims_for_caller(table)
    async for entry in numbered(table, open_claims):
        claim = open_claims[entry.number]
        blocks.append(_claim_block(table, claim, post_of(table, entry)))
        if len(theirs) <= MAX_WAITING_BUTTONS and table.is_gm:
            theirs.append(wait_claims.claim_button(table, claim))
    if table.is_gm and not blocks and _stalled_since(table):
        theirs.append(routes.PLAY.replace(label="GM's screen"))
    buttons = [] if table.campaign.archived else told_apart([*mine, *theirs])
    more = len(buttons) > MAX_WAITING_BUTTONS
    return Card(
        title="Waiting for",
        body="\n\n".join(
            filter(
                None,
                [
                    break_line(table),
                    "\n".join(who_is_where(table)),
                    *(blocks or [nothing_owed(table)]),
                    last_posts(table),
                ],
            )
        ).strip(),
        footer="More buttons appear as you deal with these." if more else "",
        rows=in_rows(buttons[:MAX_WAITING_BUTTONS]),
    )


def _wait_block(table: Table, wait: Wait, entry: Entry) -> str:
    who = [
        md.esc(f"{c.name} ({table.name_of(c.owner) if c.owner else 'GM'})")
        + (" (away)" if roster.is_away(table, c) else "")
        for c in wait.owing
    ]
    late = wait.deadline is not None and wait.deadline <= table.now
    due = f" · {'was due' if late else 'due'} {md.when(wait.deadline)}" if wait.deadline else ""
    label = md.link(f"#{wait.number}", post_of(table, entry))
    head = f"**{label}** {md.esc(wait.what)}{in_which_scene(table, entry, wait)}"
    stalled = f"\n⏸️ {md.esc(wait.stalled)} It waits until that changes." if wait.stalled else ""
    if wait.is_informal:
        return "\n".join(filter(None, [head, ", ".join(who), f"Since {md.when(wait.since)}{due}"]))
    return f"{head}\n{', '.join(who) or 'A GM'}\nAsked {md.when(wait.since)}{due}{stalled}"


async def _claims_for_caller(table: Table) -> dict[int, Claim]:
    if table.for_everyone:
        return {}
    theirs = {c.id for c in table.all(Character) if table.is_gm or roster.owns(table, c)}
    return {c.number: c for c in await table.all_in_turns(Claim) if c.character in theirs}


def _claim_block(table: Table, claim: Claim, post: str | None) -> str:
    what = md.esc(claims.summary(table, claim))
    label = md.link(f"#{claim.number}", post)
    return f"**{label}** {what}\nFor a GM · asked {md.when(claim.since)}"


@page("waiting")
async def draw_waiting(table: Table) -> Page:
    return Page(await waiting_card(table))
