"""A GM asks for a check, and each character answers once, whenever their player is next around."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.game import roster, waiting
from bot.game.documents.characters import Character
from bot.game.documents.pending import Answer, Request, Result
from bot.game.report import Line, Mark, Offer, Pings, Report
from bot.game.rolling import Circumstances, tell_roll
from bot.game.table import Table
from bot.game.telling import owners, post, tell
from bot.game.waiting import Wait
from bot.rules.display import Tone, counted, signed
from bot.rules.errors import Refusal
from bot.rules.text import clean_reason

MAX_ASKED = 30
MAX_OPEN = 100


@dataclass(frozen=True, kw_only=True)
class Asking:
    skill: str
    diff: str | None = None
    who: str | None = None
    reason: str | None = None
    hidden: bool = False
    deadline: str | None = None
    stat: str | None = None


def describe(table: Table, request: Request, *, whole: bool = False) -> str:
    challenge = request.challenge
    name = f"{challenge.skill} with {challenge.stat}" if challenge.stat else challenge.skill
    if request.hidden and not whole:
        return f"{name}, difficulty hidden"
    if challenge.difficulty is None:
        return name
    return f"{name}, {table.ruleset.difficulty_name(challenge.difficulty)}"


async def ask(table: Table, asking: Asking) -> Report:
    table.require_gm("request a roll")
    known = roster.party_skills(table)
    challenge = table.ruleset.challenge(asking.skill, asking.diff, asking.stat, known)
    asked = roster.several(table, asking.who or "party")
    _require_room(table, asked)
    if asking.hidden and asking.diff is None:
        raise Refusal("There is no difficulty to hide. Give one in the diff option.")
    table.require_posting()
    span = waiting.span_for(table, asking.deadline)
    request = Request(
        number=table.next_number,
        challenge=challenge,
        reason=clean_reason(asking.reason),
        hidden=asking.hidden,
        asked_by=table.caller.user,
        since=table.now,
        deadline=waiting.set_timer(table, Request, span),
    )
    table.save(request, *(Answer(request=request.number, character=c.id) for c in asked))
    reason = f" “{request.reason}”" if request.reason else ""
    public, whole = (
        f"{roster.names(asked)} to roll {describe(table, request, whole=whole)}.{reason}"
        for whole in (False, True)
    )
    number = table.record("request", public, secret=whole, about=asked)
    return Report(
        title="Asked, with the difficulty hidden",
        lines=[whole],
        number=number,
        pings=owners(*(c for c in asked if waiting.worth_waiting_for(table, c))),
        private=request.hidden,
        opens_board=True,
    )


def _require_room(table: Table, asked: Sequence[Character]) -> None:
    if len(asked) > MAX_ASKED:
        raise Refusal(f"One request can ask {MAX_ASKED} characters. Name some in the who option.")
    if all(map(waiting.cannot_act, asked)):
        raise Refusal("Nobody named can act just now. /party shows why.")
    if len({answer.request for answer in table.all(Answer)}) >= MAX_OPEN:
        raise Refusal(
            f"{MAX_OPEN} requests are open, which is the limit. Close some from /waiting."
        )


def owing(table: Table, number: int) -> list[Character]:
    return [table.character(a.character) for a in table.all(Answer) if a.request == number]


async def open_request(table: Table, number: int) -> Request:
    request = await table.fetch(Request, number)
    if request is None:
        raise Refusal(f"Request #{number} was undone, so there is nothing to answer.")
    if not owing(table, number):
        answers = await table.fetch_all(Answer, f"{number}.")
        why = "was cancelled" if any(a.excuse == "cancelled" for a in answers) else "is complete"
        raise Refusal(f"Request #{number} {why}, so it takes no more rolls.")
    return request


async def answerer(table: Table, number: int, character_id: int = 0) -> tuple[Request, Character]:
    """The caller's character that still owes this request: the one named, or the active one."""
    request = await open_request(table, number)
    mine = [c for c in owing(table, number) if roster.owns(table, c) or (c.npc and table.is_gm)]
    mine = [c for c in mine if character_id in (0, c.id)]
    if not mine:
        answers = await table.fetch_all(Answer, f"{number}.")
        for done in (a for a in answers if a.result and character_id in (0, a.character)):
            if done.result and roster.owns(table, character := table.character(done.character)):
                raise Refusal(
                    f"{character.name} has rolled for this already: #{done.result.entry}."
                )
        raise Refusal(f"Request #{number} does not ask any character of yours.")
    active = roster.active(table)
    return request, min(mine, key=lambda c: (waiting.cannot_act(c), c != active))


async def answer(
    table: Table, number: int, effort: int, character_id: int = 0, traits: str = ""
) -> Report:
    request, character = await answerer(table, number, character_id)
    if character.retired:
        raise Refusal(f"{character.name} is retired. Bring them back with /character restore.")
    if table.ruleset.efforts and effort not in table.ruleset.efforts:
        raise Refusal("Effort is a whole number from 1 to 9.")
    if character.npc:
        table.require_posting()
    report = _roll(table, request, character, effort, traits)
    closing = await _close_if_done(table, request)
    shown = report.aside or report
    if closing is not None:
        lines = [*shown.lines, f"That completes request #{number}."]
        shown = shown.replace(lines=lines, pings=Pings(users=(request.asked_by,)))
        if closing:
            await _announce(table, request, "Rolled on standing orders", closing)
    return report.replace(aside=shown) if report.aside else shown


def _roll(
    table: Table,
    request: Request,
    character: Character,
    effort: int,
    traits: str = "",
    forced: str = "",
    **record: Any,
) -> Report:
    sheet, roll = character.sheet.answer(
        request.challenge, table.dice, effort=effort, traits=traits, held=table.held(character)
    )
    margin = "" if request.hidden or roll.margin is None else f" {signed(roll.margin)}"
    text = f"{roll.verdict.name}{margin} · {roll.dice}"
    result = Result(entry=table.next_number, text=text, tone=roll.verdict.tone)
    table.save(Answer(request=request.number, character=character.id, result=result))
    how = Circumstances(hidden=request.hidden, forced=forced, request=request.number)
    return tell_roll(table, table.play(character, sheet), roll, how, **record)


def _roll_for(
    table: Table, request: Request, characters: Sequence[Character], why: str, **record: Any
) -> list[Report]:
    reports = [
        _roll(table, request, c, waiting.offered_effort(table, c), forced=why, **record)
        for c in characters
    ]
    return [report.aside or report for report in reports]


async def _home(table: Table, request: Request) -> int:
    opening = await table.journal.get(request.number)
    return opening.channel if opening else table.caller.channel


async def _close_if_done(table: Table, request: Request) -> list[Report] | None:
    """Once nobody is worth waiting for, roll the standing orders and excuse the rest."""
    left = owing(table, request.number)
    if any(waiting.worth_waiting_for(table, character) for character in left):
        return None
    record: dict[str, Any] = (
        {"automatic": True, "channel": await _home(table, request)} if left else {}
    )
    able = [c for c in left if not waiting.cannot_act(c) and waiting.has_standing_effort(table, c)]
    rolls = _roll_for(table, request, able, "Away: rolled on standing orders.", **record)
    if excused := owing(table, request.number):
        for character in excused:
            excuse = "cannot act" if waiting.cannot_act(character) else "away"
            fields = {"request": request.number, "character": character.id, "excuse": excuse}
            table.save(Answer.model_validate(fields))
        text = f"Request #{request.number} does not wait for {roster.names(excused)}."
        table.record("request", text, about=excused, **record)
    return rolls


def _summary(rolls: Sequence[Report]) -> list[Line]:
    return [f"#{r.number} {r.who}: {r.title}. {r.arithmetic}" for r in rolls]


async def _announce(
    table: Table, request: Request, title: str, rolls: Sequence[Report], **fields: object
) -> None:
    report = Report.model_validate(
        {"title": title, "lines": _summary(rolls), "number": request.number} | fields
    )
    post(table, await _home(table, request), report, [r.number for r in rolls if r.number])


async def stop_waiting_needlessly(table: Table) -> None:
    """After any command: close requests whose last answerer has just left or been laid low."""
    if not table.recorded or table.recorded[-1].kind in ("undo", "campaign", "request"):
        return
    for number in sorted({answer.request for answer in table.all(Answer)}):
        if any(waiting.worth_waiting_for(table, c) for c in owing(table, number)):
            continue
        request = await open_request(table, number)
        rolls = await _close_if_done(table, request) or []
        title, pings = f"Request #{number} is complete", Pings(users=(request.asked_by,))
        lines = _summary(rolls) or ["Those who have not rolled are away or cannot act."]
        await _announce(table, request, title, rolls, lines=lines, pings=pings)


async def roll_for_missing(table: Table, number: int) -> Report:
    table.require_gm("roll for other people's characters")
    request = await open_request(table, number)
    able = [c for c in owing(table, number) if not waiting.cannot_act(c)]
    rolls = _roll_for(table, request, able, "Rolled by the GM, with any standing effort.")
    await _close_if_done(table, request)
    return Report(
        title=f"Request #{number} is complete",
        lines=_summary(rolls) or ["Nobody left could act."],
        number=rolls[0].number if rolls else None,
        by=table.caller.name,
        hints=["Each used their standing effort, or none."] if table.ruleset.efforts else [],
        pings=Pings(users=(request.asked_by,)),
    )


async def cancel(table: Table, number: int) -> Report:
    table.require_gm("cancel a request")
    await open_request(table, number)
    left = owing(table, number)
    table.save(*(Answer(request=number, character=c.id, excuse="cancelled") for c in left))
    note = f"{counted(len(left), 'roll')} no longer wanted. Those already made stand."
    title = f"Request #{number} cancelled"
    return tell(
        table,
        "request",
        title,
        notes=[note],
        about=left,
        named=False,
        secret=False,
        tone=Tone.MIXED,
    )


async def wait_for(table: Table, number: int) -> Wait | None:
    request, left = await table.fetch(Request, number), owing(table, number)
    if request is None or not left:
        return None
    return Wait(
        gm_offers=gm_offers(number, f" (#{number})"),
        number=number,
        what=f"Roll {describe(table, request)}",
        owing=left,
        since=request.since,
        deadline=request.deadline,
        asked_by=request.asked_by,
        offers=[
            Offer(label=f"Answer #{number}", action="request-view", args=(number,), style="main")
        ],
    )


async def waits(table: Table) -> list[Wait]:
    numbers = sorted({answer.request for answer in table.all(Answer)})
    return [wait for number in numbers if (wait := await wait_for(table, number))]


async def expire(table: Table, wait: Wait, channel: int) -> None:
    """Roll for those who offered an effort. The rest are the GM's to decide."""
    request = await open_request(table, wait.number)
    ready = [
        c for c in wait.owing if not waiting.cannot_act(c) and waiting.has_standing_effort(table, c)
    ]
    why = "Rolled at the deadline, on standing orders."
    rolls = _roll_for(table, request, ready, why, automatic=True, channel=channel)
    lines: list[Line] = [*(["Rolled on standing orders:"] if rolls else []), *_summary(rolls)]
    offers = []
    if await _close_if_done(table, request) is None:
        missing = [c for c in owing(table, wait.number) if waiting.worth_waiting_for(table, c)]
        lines.append(
            (
                f"Still to roll: {roster.names(missing)}. Due ",
                Mark(kind="time", value=wait.deadline or table.now),
            )
        )
        offers = [*wait.offers, *gm_offers(wait.number)]
    title = (
        f"Time is up for request #{wait.number}"
        if offers
        else f"Request #{wait.number} is complete"
    )
    pings = Pings(users=(request.asked_by,))
    await _announce(
        table,
        request,
        title,
        rolls,
        lines=lines,
        offers=offers,
        pings=pings,
        tone=Tone.MIXED if offers else Tone.GOOD,
    )


def gm_offers(number: int, suffix: str = "") -> list[Offer]:
    return [
        Offer(label=f"Roll for the missing{suffix}", action="request-force", args=(number,)),
        Offer(label=f"Cancel{suffix}", action="request-cancel", args=(number,), style="danger"),
    ]
