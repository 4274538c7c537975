"""A character's post. It keeps the player's Markdown, since they wrote it to be read so."""

from collections import Counter

from bot.game.posts import controls
from bot.game.posts.speech import Speech, Voice
from bot.rules.display import Tone
from bot.rules.model import MAX_NAME
from bot.ui import markdown as md
from bot.ui.card import Card, Row, in_rows
from bot.ui.form import Field, Form

LONGEST_FORM = 4000
EXAMPLE = "I kneel by the coil. [[check science effort:7 diff:20]]"


def say_form(voice: Voice) -> Form:
    example = EXAMPLE if voice.character else "The lights go out, for [[1d6]] minutes."
    field = Field("text", "Your post", LONGEST_FORM, example=example, required=True, lines=True)
    route = (
        controls.say(voice.character.id) if voice.character else controls.say_as_voice(voice.name)
    )
    other = Field("voice", "Or as someone with no sheet", MAX_NAME, example="The barkeep")
    return Form(f"Post as {voice.name}", *route, [field, *[other] * (not voice.character)])


def post_text(speech: Speech) -> str:
    return "".join(
        part if isinstance(part, str) else f"🎲 {md.bold(f'[{part.summary}]')}"
        for part in speech.parts
    )


def receipt(speech: Speech) -> Card | None:
    """A card under the post that proves its rolls. Anyone can type what looks like a roll."""
    if not speech.rolls:
        return None
    last = speech.rolls[-1].report
    return Card(
        body=_results(speech),
        tone=Tone.PLAIN if last.spoiler else last.tone,
        footer=f"#{speech.number} · rolled by Arbiter",
        rows=_buttons(speech),
    )


def plain_post(speech: Speech, text: str) -> Card:
    """For where the bot cannot speak under the character's name."""
    reports = [roll.report for roll in speech.rolls]
    rolls = ", ".join(f"#{r.number}" + ("" if r.spoiler else f" {r.title}") for r in reports)
    return Card(
        author=speech.voice.name,
        icon=speech.voice.portrait,
        body=f"{text}\n\n{_results(speech)}" if rolls else text,
        footer=f"#{speech.number}" + (f" · rolled by Arbiter: {rolls}" if rolls else ""),
        rows=_buttons(speech),
    )


def _results(speech: Speech) -> str:
    """What each roll's own card would say, less what the post already shows."""
    lines = []
    for roll in speech.rolls:
        report = roll.report
        told = [md.bold(report.title)]
        if report.arithmetic:  # a check or task: plain dice are shown whole in the post
            unsaid = [line for line in report.lines if str(line).strip("“”") not in roll.summary]
            told += map(md.line, unsaid)
            told += [f"*{md.esc(hint)}*" for hint in report.hints]
        text = "\n".join(told)
        lines.append(f"#{report.number} {md.spoiler(text) if report.spoiler else text}")
    uncovered = (roll.report for roll in speech.rolls if not roll.report.spoiler)
    gauges = {gauge.label: gauge for report in uncovered for gauge in report.gauges}
    return "\n".join([*lines, *map(md.gauge, gauges.values())])


def _buttons(speech: Speech) -> list[Row]:
    """Buttons that would look alike say which roll they are for."""
    found = [(offer, roll.report.number) for roll in speech.rolls for offer in roll.report.offers]
    uses = Counter(offer.label for offer, _ in found)
    offers = [
        offer.replace(label=f"{offer.label} (#{number})") if uses[offer.label] > 1 else offer
        for offer, number in found
    ]
    return in_rows(offers)
