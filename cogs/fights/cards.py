"""The card of a fight's turn, and its last card."""

from collections.abc import Callable, Sequence

from bot.common.display import Tone, listed
from bot.game.core import links, veiling
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import sentences
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.fights import (
    acting,
    attacks,
    conditions,
    ending,
    exchanges,
    lineup,
    one_press,
    results,
    rounds,
    routes,
)
from bot.game.fights.documents import Fight
from bot.game.fights.lineup import Combatant
from bot.game.fights.results import Owed
from bot.game.waits import waiting
from bot.rules.board import shown
from bot.rules.combat import Hurt, Standee
from bot.ui import markdown as md
from bot.ui.card import Card, Row, in_rows
from bot.ui.live_cards import live_card
from cogs.fights import result_cards
from cogs.waits.cards import due_line
from db.journal import Entry

_ROOM = 3700  # of a card's 4,000 characters. The rest is for its notes
_LEAST_FOR_FIGHTERS = 1500
_MAX_RECAP = 400
_MAX_NEWS = 600
_MAX_SPOILS = 1000
_MAX_RULINGS = 6
_MAX_ROWS = 5


@live_card(EntryKind.FIGHT)
@live_card(EntryKind.CHECK)  # an attack whose damage must be placed
@live_card(EntryKind.ADJUST)  # other damage
async def card_of(table: Table, number: int) -> Card | None:
    """What a fight's entry shows now. A turn that is over keeps only its results."""
    entry = await table.opening(number)
    if entry is None:
        return None
    if fight := lineup.current_at(table, number):
        return await _live_card(table, fight, entry)
    if not Facts.of(entry).brief:
        for fight in (each for each in await table.fetch_all(Fight) if each.ended_by == number):
            return await _last_card(table, fight, entry)
    return await result_cards.own_card(table, entry)


def title_of(table: Table, fight: Fight) -> str:
    return md.esc(f"Round {fight.round}: {rounds.whose_turn(table, fight)}")


async def _live_card(table: Table, fight: Fight, call: Entry) -> Card:
    title, asked = title_of(table, fight), result_cards.asking(table, call, 2)
    news = md.clip(md.esc(call.text).removeprefix(f"{title}.").strip(), _MAX_NEWS)
    opening = "\n".join(filter(None, (await _recap(table, fight), news)))
    room = _ROOM - len(opening) - len(asked.text)
    listing = result_cards.listing(
        await result_cards.shown_on(table, call), room - _LEAST_FOR_FIGHTERS
    )
    waits_for_gm = not (lineup.awaited(table, fight) or rounds.awaits_a_defence(table, fight))
    blocks = [
        opening,
        "\n".join(filter(None, (listing, asked.text))),
        *sides(table, fight, call.channel, room - len(listing)),
        _closing(table, fight, waits_for_gm),
    ]
    return Card(
        title=title,
        body="\n\n".join(filter(None, blocks)),
        tone=Tone.MIXED,
        footer=f"#{fight.called_by}",
        picture=picture_of(table, fight),
        picture_name="board.png",
        wide_picture=True,
        rows=_rows(table, fight, asked, waits_for_gm),
    )


def _rows(table: Table, fight: Fight, asked: result_cards.Asking, waits_for_gm: bool) -> list[Row]:
    awaited, number = lineup.awaited(table, fight), fight.called_by
    gms = [*asked.gms, routes.referee.to(fight.number).button(routes.GMS_SCREEN)]
    if sum(character.npc for character in awaited) > 1:
        gms.insert(
            0, routes.send.to(number).button("GM: send them all to attack", "main", wait=number)
        )
    if waits_for_gm:
        gms.insert(0, acting.skip.to(number).button("GM: go on", "main"))
    fighters = lineup.standing(table, fight)
    rulings = [acting.as_an_attack(f, c) for f, c in fighters if lineup.awaits_a_ruling(fight, f)]
    ids = {each.character.id for each in fighters}
    owed = result_cards.firsts(attacks.style_of(table).owed(table))
    # This is the card that rang them, and the attack's own may be far above it.
    earlier = [each for each in owed if each.card != number and each.character.id in ids]
    views = [result_cards.named(each, each.view) for each in earlier[:5]]
    answers = asked.rows or in_rows(views)
    quick, offers = one_press.offers(table, fight), rounds.offers(fight) if awaited else []
    offers = [each.replace(style="plain") for each in offers] if quick else offers
    width = 2 if fight.board and not answers else 4
    rows = [*answers, *in_rows(quick, 4), *in_rows(offers, width), gms]
    return [*rows, *in_rows(rulings[:_MAX_RULINGS], 3)][:_MAX_ROWS]


async def _recap(table: Table, fight: Fight) -> str:
    """Results go into cards that a returning reader has passed, so the newest repeats them."""
    found = await results.since_the_last_call(table, fight)
    if not (lines := [line for each in found for line in each.lines]):
        return ""
    while lines[1:] and len(results.joined(*lines)) > _MAX_RECAP:  # the link has the older ones
        del lines[0]
    call = await table.opening(max(fight.earlier_calls))
    label = md.link("Last turn", links.post_of(table, call) if call else None)
    return f"-# {label}: {md.clip(md.esc(results.joined(*lines)), _MAX_RECAP)}"


def _closing(table: Table, fight: Fight, waits_for_gm: bool) -> str:
    if waits_for_gm:
        return "Nobody is up, so the fight waits for a GM."
    if lineup.is_decided(table, fight):
        return "One side is down."
    if not lineup.is_attended(table, fight):
        return "Everyone is away or cannot act, so the fight waits for a GM."
    return due_line(table, lineup.turn_deadline(table, fight))


def sides(table: Table, fight: Fight, shown_in: int | None = None, room: int = 3200) -> list[str]:
    """A block for each side or, in a fixed order, one for all. Only a GM reads an NPC's numbers.

    With no channel to be shown in, it is for a GM, and leaves out no secret of a sheet.
    """
    everyone, owing = lineup.of(table, fight), attacks.style_of(table).owed(table)
    if shown_in is not None:
        seen = ((f, veiling.seen_in(table, c, shown_in).character) for f, c in everyone)
        everyone = [Combatant(*each) for each in seen]
    each_gets = room // max(len(everyone), 1)

    def block(heading: str, members: list[Combatant]) -> str:
        lines = [_line(table, fight, each, owing) for each in members]
        # Small type is dropped whole, so that no name is cut for its sake.
        fitting = (each if len(each) < each_gets else each.partition("\n")[0] for each in lines)
        return "\n".join([f"**{heading}**", *(md.clip(each, each_gets - 1) for each in fitting)])

    if fight.fixed:
        return [block("In order", everyone)]
    order = ((False, "The party"), (True, "Foes"))[:: -1 if fight.foes_first else 1]
    return [block(name, [c for c in everyone if c.fighter.is_foe == foe]) for foe, name in order]


def _line(table: Table, fight: Fight, combatant: Combatant, owing: Sequence[Owed]) -> str:
    (fighter, character), mark, note = combatant, *_mark(table, fight, combatant)
    numbers = table.is_gm or not character.npc
    name = md.bold(md.short_name(character.name, 30))
    head = [
        f"`{fighter.tag}` {name}" if fighter.spot else name,
        ("foe" if fight.fixed and fighter.is_foe else ""),
        lineup.state_of(table, character),
        note,
        next((f"must {each.deed}" for each in owing if each.character.id == character.id), ""),
    ]
    details = [
        table.combat.status(character.sheet) if numbers else "",
        *(conditions.in_words(table, each, numbers=numbers) for each in character.sheet.conditions),
        f"at {shown(fighter.spot)}" if fighter.spot else "",
    ]
    is_down = lineup.is_down(table, character) and not table.is_gm
    small = "" if is_down else md.small(" · ".join(filter(None, details)))
    return f"{mark} {' · '.join(filter(None, head))}\n{small}".strip()


def _mark(table: Table, fight: Fight, combatant: Combatant) -> tuple[str, str]:
    fighter, character = combatant
    if lineup.is_down(table, character):
        return "💀" if character.dead else "❌", ""
    has_acted = fighter.acted == fight.round and not (
        fighter.skipped or waiting.cannot_act(character)
    )
    if fighter.summoner:
        return "✅" if has_acted else "⏳", "summoned"
    if not (has_acted or waiting.worth_waiting_for(table, character)):
        return "💤", "cannot act" if waiting.cannot_act(character) else "away"
    if lineup.may_act(fight, fighter):
        has_moved = fighter.spot and fighter.moved == fight.round
        return "▶️", "may ride on" if fighter.ride_on else "moved, to act" if has_moved else "to act"
    if fighter.posted_at:
        return "✍️", "did something else, in a post"
    if fighter.acted == fight.round:
        return ("⏭️", "skipped") if fighter.skipped else ("✅", "")
    return "⏳", ""


def picture_of(table: Table, fight: Fight) -> Callable[[], bytes] | None:
    standees = [
        Standee(
            c.sheet,
            c.name,
            f.spot,
            f.tag,
            f.is_foe,
            lineup.may_act(fight, f) and not lineup.is_down(table, c),
            veiled=c.npc,
            came_from=f.came_from if f.moved + (f.rank > fight.step) >= fight.round else None,
        )
        for f, c in lineup.of(table, fight)
        if f.spot and not (c.retired or lineup.has_faded(table, c))
    ]
    return table.combat.picture(fight.board, standees) if fight.board else None


async def _last_card(table: Table, fight: Fight, entry: Entry) -> Card:
    fought = (table.find(Character, each) for each in entry.facts.get("about", ()))
    players = [each for each in fought if each and not each.npc]
    title, _, summary = entry.text.partition(". ")
    states = {each.name: lineup.state_of(table, each) for each in players}
    hurt = [
        f"{c.name} is {states[c.name]}"
        for c in players
        if not lineup.is_down(table, c) and states[c.name] != Hurt.UNHURT
    ]
    spoils, trials = ending.lots_of(fight), await ending.trials(table, fight, players)
    left = md.esc(md.clip(listed([str(lot) for lot in spoils]), _MAX_SPOILS)) if spoils else ""
    lines = [
        await _recap(table, fight),
        md.clip(md.esc(sentences(summary, *hurt)), 1200),
        left and f"**The fallen left** {left}",
    ]
    buttons: list[Button] = [
        *(
            [ending.take_spoils.to(fight.number).button("Take the spoils", "good")]
            if spoils
            else []
        ),
        *(offer for character in players for offer in exchanges.remains(character)),
        *trials,
    ]
    return Card(
        title=md.esc(title),
        body="\n".join(filter(None, lines)),
        footer=f"#{entry.number}",
        rows=in_rows([*buttons[:9], routes.referee.to(fight.number).button(routes.GMS_SCREEN)], 2),
        is_settled=True,
    )


async def fight_line(table: Table, character: Character) -> str:
    """Where the character's fight stands, with a link to its card."""
    if (fight := lineup.fight_of(table, character)) is None:
        return ""
    entry, awaited = await table.journal.get(fight.called_by), lineup.awaited(table, fight)
    label = md.link(f"Round {fight.round}", links.post_of(table, entry) if entry else None)
    up = f" Up now: {md.esc(waiting.few_names(awaited))}." if awaited else ""
    return f"⚔️ {label} of a fight.{up}"
