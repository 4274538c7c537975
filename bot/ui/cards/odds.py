"""The exact chance of each result at every effort."""

from collections.abc import Iterable

from bot.game.rolls.checks import Odds
from bot.rules.bad_apple.checks import BANDS, EFFORTS, difficulty_name
from bot.rules.display import Tone, Verdict, percent
from bot.ui import markdown as md
from bot.ui.card import Card

CELLS = 9  # in a bar of odds: each stands for 4 of the 36 rolls, and nine fit on a phone
SQUARES = {
    Tone.TRIUMPH: "🟨",
    Tone.GOOD: "🟩",
    Tone.FAIR: "🟦",
    Tone.MIXED: "🟧",
    Tone.BAD: "🟥",
    Tone.DISASTER: "🟫",
    Tone.PLAIN: "⬜",
}


def odds_card(odds: Odds) -> Card:
    stance, pool = odds.stance, odds.character.sheet.free_effort(0)
    lines = [md.esc(stance.working("effort + 2d6"))]
    lines += [f"*The pool holds only {pool} Effort.*"] if pool < EFFORTS[-1] else []
    table = {effort: stance.odds(effort, odds.difficulty) for effort in EFFORTS}
    lines.append("\n**Chance to succeed, by effort**")
    for effort, ways in table.items():
        chance = percent(stance.chance(effort, odds.difficulty))
        lines.append(f"`{effort}` {_stacked(ways)} **{chance}**")
    lines.append(f"\n**Rolls out of 36, by effort**\n{_columns(EFFORTS)}")
    for _, verdict in BANDS:
        if any(counts := [ways[verdict] for ways in table.values()]):
            lines.append(f"{SQUARES[verdict.tone]} {verdict.name}\n{_columns(counts)}")
    return Card(
        author=odds.character.name,
        title=f"{stance.skill} against {difficulty_name(odds.difficulty)}",
        body="\n".join(lines),
    )


def _columns(numbers: Iterable[int]) -> str:
    return f"`{''.join(f'{number:<3}' for number in numbers).rstrip()}`"


def _stacked(ways: dict[Verdict, int]) -> str:
    rolls = [SQUARES[verdict.tone] for verdict, count in ways.items() for _ in range(count)]
    step = len(rolls) // CELLS
    return "".join(rolls[step // 2 :: step])
