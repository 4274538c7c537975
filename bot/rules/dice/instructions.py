"""What each instruction does to a pool of dice, and when it is refused."""

from collections.abc import Callable
from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.rules.dice.expression import Pool
from bot.rules.dice.faces import Faces, read_faces, read_number
from bot.rules.dice.spellings import Instruction, Kind

_LOW_ENDS = ("l", "wors", "bottom", "smallest", "bane", "dis")


def obeyed(pool: Pool, instruction: Instruction) -> Pool:
    changed = _CHANGES[instruction.kind](pool, instruction)
    adds_dice = instruction.kind in (Kind.REROLL, Kind.EXPLODE)
    # Other bots disagree on whether notation is obeyed from left to right.
    if adds_dice and not instruction.worded and (pool.rule or pool.minimum or pool.maximum):
        raise Refusal(
            f"Dice are rerolled and exploded before they are kept or limited. Type {changed}."
        )
    return changed


def describes(instruction: Instruction, pool: Pool) -> bool:
    """Whether the words only say what the notation has done, as in "3d6kh2 boon"."""
    if not instruction.worded:
        return False
    if instruction.kind is Kind.EXPLODE:
        return (
            pool.explode
            and not instruction["once"]
            and (
                not instruction["faces"]
                or read_faces(instruction["faces"], pool.sides) == pool.exploding
            )
        )
    if not pool.rule:
        return False
    kept = _kept(pool.count, pool.rule, pool.amount)
    if instruction.kind is Kind.KEEP:
        return _kept(pool.count, *_rule(instruction)) == kept
    return instruction.kind in (Kind.BOON, Kind.ADVANTAGE) and kept[0] == _end(instruction)


def check(pool: Pool) -> None:
    """Refuse instructions that do not work together."""
    rerolled = Faces() if pool.reroll_once else pool.reroll
    if 2 * len(rerolled) > pool.sides:
        once = replace(pool, reroll_once=True)
        raise Refusal(f"At most half of a die's faces can reroll again and again. Try {once}.")
    if not pool.explode_once and 2 * len(pool.exploding) > pool.sides - len(rerolled):
        once = replace(pool, explode_once=True)
        raise Refusal(f"At most half of a die's faces can explode again and again. Try {once}.")
    if pool.failures and not pool.successes:
        raise Refusal("Failures are taken from a count of successes, as in 4d10 t7 f1.")
    if len(pool.successes | pool.failures) < len(pool.successes) + len(pool.failures):
        raise Refusal("A face cannot be both a success and a failure. Try 4d10 t7 f1.")
    if 0 < pool.maximum < pool.minimum:
        raise Refusal("The minimum is above the maximum. Try 4d6mi2ma5.")


def _end(instruction: Instruction) -> str:
    return "l" if instruction["end"].startswith(_LOW_ENDS) else "h"


def _rule(instruction: Instruction) -> tuple[str, int]:
    amount = read_number(instruction["amount"] or "1")
    if instruction["verb"] in ("", "k"):
        return f"k{_end(instruction)}", amount
    return f"d{_end(instruction) if instruction['end'] else 'l'}", amount


def _kept(count: int, rule: str, amount: int) -> tuple[str, int]:
    """The end that is kept, and how many dice."""
    return "h" if rule in ("kh", "dl") else "l", amount if rule[0] == "k" else count - amount


def _clash(pool: Pool, instruction: Instruction) -> Refusal:
    return Refusal(
        f"{quoted(instruction.typed)} repeats or contradicts an earlier instruction. Try {pool}."
    )


def _keep(pool: Pool, instruction: Instruction) -> Pool:
    if pool.rule:
        raise _clash(pool, instruction)
    rule, amount = _rule(instruction)
    if (among := read_number(instruction["among"] or str(pool.count))) != pool.count:
        meant = replace(pool, count=among, rule=rule, amount=amount, count_from=None)
        raise Refusal(f"{quoted(instruction.typed)} does not fit {pool}. Try {meant}.")
    if not 1 <= _kept(pool.count, rule, amount)[1] <= pool.count:
        raise Refusal(
            f"That must keep at least 1 of the dice, and at most {pool.count}."
            f" For example, {pool.count + 1}d{pool.sides}kh{pool.count} drops the lowest."
        )
    return replace(pool, rule=rule, amount=amount)


def _extra_die(pool: Pool, instruction: Instruction) -> Pool:
    if pool.rule:
        raise _clash(pool, instruction)
    rule = f"k{_end(instruction)}"
    changed = replace(pool, count=pool.count + 1, rule=rule, amount=pool.count, count_from=None)
    boon = instruction.kind is Kind.BOON
    if (pool.count, pool.sides) == (2, 6) if boon else pool.count == 1:
        return changed
    fewer = replace(pool, rule=rule, amount=pool.count - 1)
    raise Refusal(
        f"{quoted(instruction.typed)} is for {'2d6' if boon else 'a single die'}."
        f" To add a die and drop one, type {changed}."
        + (f" To drop one of these, type {fewer}." if fewer.amount else "")
    )


def _once(instruction: Instruction) -> bool:
    return instruction["verb"].endswith("o") or bool(instruction["first"] or instruction["once"])


def _more_faces(pool: Pool, faces: Faces, instruction: Instruction, default: int = 1) -> Faces:
    # A bare number is that face alone, except in the spellings that come from Dice Maiden.
    bare = {"t": "≥", "ie": "≥", "f": "≤", "ir": "≤"}.get(instruction["verb"], "=")
    added = read_faces(instruction["faces"] or str(default), pool.sides, bare)
    if len(faces | added) < len(faces) + len(added):
        raise _clash(pool, instruction)
    return faces | added


def _reroll(pool: Pool, instruction: Instruction) -> Pool:
    if pool.reroll and pool.reroll_once != _once(instruction):
        raise _clash(pool, instruction)
    faces = _more_faces(pool, pool.reroll, instruction)
    return replace(pool, reroll=faces, reroll_once=_once(instruction))


def _explode(pool: Pool, instruction: Instruction) -> Pool:
    if pool.sides < 2:
        raise Refusal("An exploding die needs at least 2 sides, or it would never stop.")
    if pool.explode and pool.explode_once != _once(instruction):
        raise _clash(pool, instruction)
    faces = _more_faces(pool, pool.exploding, instruction, default=pool.sides)
    chosen = Faces() if len(faces) == 1 and pool.sides in faces else faces
    return replace(pool, explode=True, explode_on=chosen, explode_once=_once(instruction))


def _limit(pool: Pool, instruction: Instruction) -> Pool:
    lowest, face = instruction["verb"].startswith("mi"), int(instruction["amount"])
    if pool.minimum if lowest else pool.maximum:
        raise _clash(pool, instruction)
    if not 1 <= face <= pool.sides:
        raise Refusal(
            f"A minimum or maximum is for each die, so it is 1 to {pool.sides:,}, as in 2d6mi2."
        )
    return replace(pool, minimum=face) if lowest else replace(pool, maximum=face)


def _success(pool: Pool, instruction: Instruction) -> Pool:
    changed = replace(pool, successes=_more_faces(pool, pool.successes, instruction))
    kept = _kept(pool.count, pool.rule, pool.amount)[1] if pool.rule else pool.count
    # Roll20 users write 1d20cs>19 to have a critical hit highlighted.
    if instruction["verb"] == "cs" and (kept, pool.sides) == (1, 20) and 20 in changed.successes:
        raise Refusal(
            f"Critical hits are not marked. Type {pool}, or {changed} to count successes."
        )
    return changed


def _failure(pool: Pool, instruction: Instruction) -> Pool:
    return replace(pool, failures=_more_faces(pool, pool.failures, instruction))


_CHANGES: dict[Kind, Callable[[Pool, Instruction], Pool]] = {
    Kind.KEEP: _keep,
    Kind.BOON: _extra_die,
    Kind.ADVANTAGE: _extra_die,
    Kind.REROLL: _reroll,
    Kind.EXPLODE: _explode,
    Kind.LIMIT: _limit,
    Kind.SUCCESS: _success,
    Kind.FAILURE: _failure,
}
