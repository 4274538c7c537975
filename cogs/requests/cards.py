"""Cards for what the table waits for: requests, opposed checks and /waiting."""

from collections.abc import Callable, Iterable, Mapping

from bot.game.core import claims, controls, roster
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.core.links import post_of
from bot.game.core.report import Button
from bot.game.core.routing import Target
from bot.game.core.table import Table
from bot.game.journal.history import numbered
from bot.game.requests import controls as request_controls
from bot.game.requests import opposed_checks, requests
from bot.game.requests.answers import check_for
from bot.game.requests.documents import Answer, OpposedCheck, Request
from bot.game.rolls.checks import chosen_traits
from bot.game.waits import deadlines, outbox, waiting
from bot.game.waits.waiting import Wait
from bot.rules import display
from bot.rules.display import Tone, percent, signed
from bot.rules.model import MAX_NAME
from bot.rules.rolls import Check
from bot.rules.ruleset import Ruleset
from bot.rules.sheet import Sheet
from bot.rules.text import checksum, fold
from bot.ui import markdown as md
from bot.ui.card import MAX_BODY, Card, Menu, Option, Row, in_rows
from cogs.posts.prompt_cards import last_posts, nothing_owed
from cogs.rolls.odds import SQUARES

MAX_WAITING_BUTTONS = 20
_MAX_LIVE_BODY = MAX_BODY - 300  # leaves room for a line that says why the card is paused


def _due(table: Table, wait: Request | OpposedCheck) -> str:
    return due_line(table, waiting.deadline_of(table, wait.number, wait.deadline))


def due_line(table: Table, moment: int | None) -> str:
    if not moment:
        return ""
    # A pause may have moved the deadline, and the new time is not kept once it has passed.
    return f"Due {md.deadline(moment)}" if moment > table.now else "The deadline has passed."


def _effort_buttons(table: Table, with_effort: Callable[[int], Target]) -> list[Button]:
    if not table.ruleset.efforts:
        return [with_effort(0).button("Roll", "main")]
    return [with_effort(effort).button(str(effort)) for effort in table.ruleset.efforts]


async def request_card(table: Table, request: Request) -> Card:
    answers = await table.fetch_all(Answer, f"{request.number}.")
    is_open, number = any(not answer.shelved for answer in answers), request.number
    reason, closing = md.esc(f"“{request.reason}”") if request.reason else "", []
    rows: list[Row] = []
    if is_open:
        by_effort = bool(table.ruleset.efforts)
        idle = await outbox.why_idle(table, number, table.caller.channel)  # it then has no buttons
        prompt = "*Press your effort to roll.*" if by_effort and not idle else ""
        closing = [_due(table, request), prompt]
        peek = request_controls.request_view(number).button(
            "My odds and traits" if by_effort else "My odds"
        )
        rows = [
            *in_rows(
                _effort_buttons(table, lambda effort: request_controls.request(effort, number))
            ),
            [peek, *requests.gm_offers(number)],
        ]
    # A live card is one message, so names give way until it fits.
    for longest_name in (MAX_NAME, 25, 12):
        lines = [reason, *(_answer_line(table, each, longest_name) for each in answers), *closing]
        if len(body := "\n".join(filter(None, lines))) <= _MAX_LIVE_BODY:
            break
    cancelled = any(answer.excuse == "cancelled" for answer in answers)
    return Card(
        title=md.esc(f"Roll {requests.describe(table, request)}"),
        body=md.clip(body, _MAX_LIVE_BODY),
        tone=Tone.PLAIN if is_open else Tone.MIXED if cancelled else _overall(answers),
        footer=f"#{number}" + ("" if is_open else " · cancelled" if cancelled else " · complete"),
        rows=rows,
    )


def _overall(answers: Iterable[Answer]) -> Tone:
    """The colour of a finished request: green only if nobody failed."""
    tones = {answer.result.tone for answer in answers if answer.result}
    if len(tones) < 2:
        return next(iter(tones), Tone.PLAIN)
    if tones <= {Tone.TRIUMPH, Tone.GOOD, Tone.FAIR}:
        return Tone.GOOD
    return Tone.BAD if tones <= {Tone.BAD, Tone.DISASTER} else Tone.MIXED


def _answer_line(table: Table, answer: Answer, longest_name: int) -> str:
    character = table.find(Character, answer.character)
    name = md.bold(md.short_name(character.name if character else "Someone", longest_name))
    if result := answer.result:
        return f"{SQUARES[result.tone]} {name} {md.esc(result.text)} · #{result.entry}"
    state = answer.excuse or _state(table, table.character(answer.character))
    return f"{'⏳' if state == 'to roll' else '💤'} {name} {state}"


def _state(table: Table, character: Character) -> str:
    if waiting.cannot_act(character):
        return "cannot act"
    return "away" if roster.is_away(table, character) else "to roll"


def trait_menu(traits: Mapping[str, int], bits: int, target: Target) -> list[Row]:
    """Each pick turns a trait on or off. The value is the whole new set, as bits."""
    options = [
        Option(f"{'✓ ' if bits >> place & 1 else ''}{name} {signed(bonus)}", bits ^ 1 << place)
        for place, (name, bonus) in enumerate(traits.items())
    ]
    return [Menu("Add or remove a trait", *target, options)] if options else []


def answering_card(table: Table, request: Request, character: Character, bits: int) -> Card:
    """One player's private view of a request: their odds, their traits, their buttons."""
    sheet, traits = character.sheet, requests.traits_for(request, character)
    check = check_for(request, chosen_traits(traits, bits))
    skill = (
        table.ruleset.check_odds(sheet, check).skill if check.or_skill else check.challenge.skill
    )
    if request.hidden:
        lines = ["The difficulty is hidden, so the odds are too."]
    else:
        lines = _chances(table.ruleset, sheet, check)
    number, shown = request.number, odds_sum(table, request, character, bits)
    buttons = _effort_buttons(
        table, lambda n: request_controls.request(n, number, character.id, bits, shown)
    )
    menu = trait_menu(traits, bits, request_controls.request_trait(number, character.id))
    title, rows = f"Roll {requests.describe(table, request)}", [*menu, *in_rows(buttons)]
    return _private_card(character, title, skill, check.traits, lines, rows, request.number)


def odds_sum(table: Table, request: Request, character: Character, bits: int) -> int:
    """It leaves out the difficulty, which never changes and may be hidden."""
    check = check_for(request, chosen_traits(requests.traits_for(request, character), bits))
    return checksum(table.ruleset.check_odds(character.sheet, check).formula)


def _chances(game: Ruleset, sheet: Sheet, check: Check) -> list[str]:
    if (difficulty := check.challenge.difficulty) is None:
        return []
    check_odds, lines = game.check_odds(sheet, check), []
    for effort in game.efforts or [0]:
        ways, label = (
            check_odds.chance(effort, difficulty),
            f"Effort {effort}" if effort else "To succeed",
        )
        lines.append(
            f"{md.bar(ways, check_odds.falls)} {label}: **{percent(ways, check_odds.falls)}**"
        )
    return lines


def _private_card(
    character: Character,
    title: str,
    skill: str,
    using: str,
    lines: list[str],
    rows: list[Row],
    number: int,
) -> Card:
    sheet = character.sheet
    adjustable_stats = {
        fold(name): stat.value for name, stat in sheet.adjustable_stats().items()
    }  # skills and stats
    level = adjustable_stats.get(fold(skill))
    own = f"{skill}: unskilled" if level is None else f"{skill} {display.number(level)}"
    if level is None and (note := sheet.level_note(skill)):
        own = f"{skill}: {note}"
    own += f", with {using}" if using else ""
    return Card(
        author=character.name,
        title=md.esc(title),
        body="\n".join([md.bold(own), *lines, "", *map(md.gauge, sheet.gauges())]),
        footer=f"#{number}",
        rows=rows,
        private=True,
    )


def opposed_card(table: Table, opposed: OpposedCheck) -> Card:
    challenger, defender = table.character(opposed.challenger), table.character(opposed.defender)
    lines = [md.esc(f"“{opposed.reason}”") if opposed.reason else ""]
    lines.append(md.esc(opposed_checks.opened_for(table, opposed)))
    rows: list[Row] = []
    tone = Tone.PLAIN
    if opposed.result:
        tone = opposed.result.tone
        lines.append(
            f"**{opposed.result.text}** for {md.esc(challenger.name)} · #{opposed.result.entry}"
        )
    elif opposed.withdrawn:
        tone = Tone.MIXED
        lines.append("Withdrawn. Nothing was spent.")
    elif why := opposed_checks.unfit(table, opposed):
        tone, rows = Tone.MIXED, [opposed_checks.closing_offers(opposed.number)[1:]]
        lines.append(md.esc(f"{why} No roll is made until that changes."))
    else:
        chooser = (
            f"A GM chooses {defender.name}'s" if defender.npc else f"{defender.name}, choose yours"
        )
        sealed = f"{challenger.name}'s effort is sealed. {chooser}."
        plain = f"Both roll when {defender.name} presses Roll."
        lines += [md.esc(sealed if table.ruleset.efforts else plain), _due(table, opposed)]
        has_traits = "trait" in table.ruleset.check_options
        others = [
            *[request_controls.oppose_view(opposed.number).button("Traits")] * has_traits,
            *opposed_checks.closing_offers(opposed.number),
        ]
        efforts = _effort_buttons(
            table, lambda effort: request_controls.oppose(effort, opposed.number)
        )
        rows = [*in_rows(efforts), others]
    return Card(
        title=md.esc(opposed_checks.headline(table, opposed)),
        body="\n".join(filter(None, lines)),
        tone=tone,
        footer=f"#{opposed.number}",
        rows=rows,
    )


def defending_card(table: Table, opposed: OpposedCheck, defender: Character, bits: int) -> Card:
    skill, number = opposed.their_skill, opposed.number
    menu = trait_menu(defender.sheet.traits_for(skill), bits, request_controls.oppose_trait(number))
    buttons = _effort_buttons(table, lambda effort: request_controls.oppose(effort, number, bits))
    lines = ["Their effort is sealed, so there are no odds to show."] * bool(table.ruleset.efforts)
    if lines and not defender.sheet.free_effort(0):
        buttons, lines = (
            [request_controls.oppose(0, number, bits).button("Roll with effort 0", "main")],
            [],
        )
    title = opposed_checks.headline(table, opposed)
    using = chosen_traits(defender.sheet.traits_for(skill), bits)
    return _private_card(defender, title, skill, using, lines, [*menu, *in_rows(buttons)], number)


async def waiting_card(table: Table) -> Card:
    blocks, mine, theirs = [], list[Button](), list[Button]()
    for wait in await deadlines.all_waits(table):
        entry = await table.journal.get(wait.number)
        owes = [c for c in wait.owing if waiting.plays(table, c)]
        # Whoever owes may answer even when the channel is gone or closed to them.
        asked = wait.asked_by == table.caller.user
        concerned = (owes or asked or table.is_gm) and not table.for_everyone
        if entry and (concerned or table.reader.reading(entry)):
            blocks.append(_wait_block(table, wait, post_of(table, entry)))
            mine += wait.offers if owes else []
            theirs += wait.gm_offers if table.is_gm else wait.asker_offers if asked else []
    open_claims = await _claims_for_caller(table)
    async for entry in numbered(table, open_claims):
        blocks.append(_claim_block(table, open_claims[entry.number], post_of(table, entry)))
        if len(theirs) <= MAX_WAITING_BUTTONS and table.is_gm:
            theirs.append(controls.claim_view(entry.number).button(f"Settle #{entry.number}"))
    buttons = [] if table.campaign.archived else [*mine, *theirs]
    more = len(buttons) > MAX_WAITING_BUTTONS
    return Card(
        title="Waiting for",
        body="\n\n".join([*(blocks or [nothing_owed(table)]), last_posts(table)]).strip(),
        footer="More buttons appear as you deal with these." if more else "",
        rows=in_rows(buttons[:MAX_WAITING_BUTTONS]),
    )


def _wait_block(table: Table, wait: Wait, post: str | None) -> str:
    who = [
        md.esc(f"{c.name} ({table.name_of(c.owner) if c.owner else 'GM'})")
        + (" (away)" if roster.is_away(table, c) else "")
        for c in wait.owing
    ]
    late = wait.deadline is not None and wait.deadline <= table.now
    due = f" · {'was due' if late else 'due'} {md.when(wait.deadline)}" if wait.deadline else ""
    head = f"**{md.link(f'#{wait.number}', post)}** {md.esc(wait.what)}"
    stalled = f"\n⏸️ {md.esc(wait.stalled)} It waits until that changes." if wait.stalled else ""
    return f"{head}\n{', '.join(who) or 'A GM'}\nAsked {md.when(wait.since)}{due}{stalled}"


async def _claims_for_caller(table: Table) -> dict[int, Claim]:
    if table.for_everyone:
        return {}
    theirs = {c.id for c in table.all(Character) if table.is_gm or roster.owns(table, c)}
    return {c.number: c for c in await table.all_in_turns(Claim) if c.character in theirs}


def _claim_block(table: Table, claim: Claim, post: str | None) -> str:
    what = md.esc(f"{table.character(claim.character).name}: {claims.subject(table, claim)}")
    label = md.link(f"#{claim.number}", post)
    return f"**{label}** {what}\nFor a GM · asked {md.when(claim.since)}"
