"""A prompt's live card, and what /waiting says of the game's pace."""

from bot.game.core import controls, roster
from bot.game.core.documents.characters import Character
from bot.game.core.table import Table
from bot.game.posts import following, pace, prompts
from bot.game.posts.documents import OwedPost, Prompt
from bot.game.waits import waiting
from bot.rules.display import Tone
from bot.rules.durations import DAY
from bot.ui import markdown as md
from bot.ui.card import Card

_MARKS = {"to post": "⏳", "posted": "✅", "passed": "➖"}  # noqa: RUF001
_QUIET = 2 * DAY


async def prompt_card(table: Table, prompt: Prompt) -> Card:
    cues = await table.fetch_all(OwedPost, f"{prompt.number}.")
    was_closed = any(cue.outcome == "not waited for" for cue in cues)
    is_open = any(not cue.shelved for cue in cues)
    lines = (
        [] if prompt.text in ("", prompts.QUESTION) else [md.clip(md.esc(prompt.text), 1500), ""]
    )
    lines += [_line(table, cue) for cue in cues]
    if is_open:
        due = waiting.deadline_of(table, prompt.number, prompt.deadline)
        if due:
            lines.append(
                f"Due {md.deadline(due)}" if due > table.now else "The deadline has passed."
            )
        lines.append("*Just write here.*" if following.here(table) else "*Press Post to answer.*")
    return Card(
        title=prompts.QUESTION,
        body="\n".join(lines),
        tone=Tone.PLAIN if is_open else Tone.FAIR,
        footer=f"#{prompt.number}"
        + ("" if is_open else " · closed" if was_closed else " · complete"),
        rows=[[*prompts.offers(prompt.number), controls.PLAY, *prompts.gm_offers(prompt.number)]]
        if is_open
        else [],
    )


def _line(table: Table, cue: OwedPost) -> str:
    character = table.find(Character, cue.character)
    state = cue.outcome or (character and prompts.excuse(table, character)) or "to post"
    name = md.bold(md.clip(character.name if character else "Someone", 25))
    return f"{_MARKS.get(state, '💤')} {name} {state}"


def nothing_owed(table: Table) -> str:
    latest = pace.latest_post(table) if pace.is_followed(table) else 0
    if not latest or table.now - latest < _QUIET:
        return "Nobody. The story is free to move."
    remedy = "`/prompt` asks for posts." if table.is_gm else "Anyone can move it on with a post."
    return (
        f"Nothing is owed, but the story has stalled: its last post was {md.when(latest)}. {remedy}"
    )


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
