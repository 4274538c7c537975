"""A character's post. It keeps the player's Markdown, since they wrote it to be read so."""

from bot.game.speech import Speech
from bot.ui import markdown as md
from bot.ui.card import Card


def post_text(speech: Speech) -> str:
    return "".join(
        part if isinstance(part, str) else f"🎲 {md.bold(f'[{part.summary}]')}"
        for part in speech.parts
    )


def receipt(speech: Speech) -> Card | None:
    """Anyone can type what looks like a roll, but only the bot can attach this."""
    reports = [roll.report for roll in speech.rolls]
    if not reports:
        return None
    gauges = {gauge.label: gauge for report in reports for gauge in report.gauges}
    lines = [f"#{report.number} {md.bold(report.title)}" for report in reports]
    return Card(
        body="\n".join([*lines, *map(md.gauge, gauges.values())]),
        tone=reports[-1].tone,
        footer=f"#{speech.number} · rolled by Arbiter",
    )


def plain_post(speech: Speech, text: str) -> Card:
    """For where the bot cannot speak under the character's name."""
    rolls = ", ".join(f"#{roll.report.number} {roll.report.title}" for roll in speech.rolls)
    return Card(
        author=speech.character.name,
        icon=speech.character.portrait,
        body=text,
        footer=f"#{speech.number}" + (f" · rolled by Arbiter: {rolls}" if rolls else ""),
    )
