"""A fight's live card, its last card, and those of an attack that waits for its target."""

from collections.abc import Callable
from dataclasses import replace

from bot.common.display import Tone, listed
from bot.game.core import links, veiling
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.fights import (
    acting,
    attacks,
    ending,
    exchanges,
    lineup,
    pending_attacks,
    rounds,
    routes,
)
from bot.game.fights.documents import Fight, PendingAttack
from bot.game.fights.lineup import Combatant
from bot.game.rolls.checks import chosen_traits
from bot.game.waits import waiting
from bot.rules.board import shown
from bot.rules.combat import Standee
from bot.ui import markdown as md
from bot.ui.card import Card, Row, in_rows
from bot.ui.controls import control
from bot.ui.live_cards import live_card
from bot.ui.outgoing.reply import Reply
from cogs.rolls.pickers import trait_menu
from cogs.waits.cards import due_line, prose_line
from db.journal import Entry

_ROOM = 3200  # for the fighters' lines, of a card's 4,000 characters
_MAX_SPOILS = 1000
_MAX_RULINGS = 6


async def card_of(table: Table, number: int) -> Card | None:
    """What a fight's entry shows now. One that is no longer current shrinks to a line."""
    entry = await table.journal.get(number)
    if entry is None:
        return None
    if strike := table.find(PendingAttack, number):
        return _attack_card(table, strike)
    if fight := lineup.current_at(table, number):
        return _live_card(table, fight, entry)
    if fight := next((f for f in await table.fetch_all(Fight) if f.ended_by == number), None):
        return await _last_card(table, fight, entry)
    return Card(body=md.esc(md.clip(entry.text, 1000)), footer=f"#{number}")


def title_of(table: Table, fight: Fight) -> str:
    return md.esc(f"Round {fight.round}: {rounds.whose_turn(table, fight)}")


def _live_card(table: Table, fight: Fight, call: Entry) -> Card:
    awaited, number = lineup.awaited(table, fight), fight.called_by
    gms = [routes.referee.to(fight.number).button("GM")]
    if sum(character.npc for character in awaited) > 1:
        gms.insert(0, routes.send.to(number).button("GM: send them all", "main", wait=number))
    if waits_for_gm := not (awaited or rounds.awaits_a_defence(table, fight)):
        gms.insert(0, acting.skip.to(number).button("GM: go on", "main"))
    standing = lineup.standing(table, fight)
    rulings = [acting.as_an_attack(f, c) for f, c in standing if lineup.awaits_a_ruling(fight, f)]
    title = title_of(table, fight)
    news = md.esc(call.text).removeprefix(f"{title}.").strip()
    blocks = [
        md.clip(news, 400),
        *sides(table, fight, call.channel),
        _closing(table, fight, waits_for_gm),
    ]
    return Card(
        title=title,
        body="\n\n".join(filter(None, blocks)),
        tone=Tone.MIXED,
        footer=f"#{number}",
        picture=picture_of(table, fight),
        picture_name="board.png",
        wide_picture=True,
        rows=[
            *in_rows(rounds.offers(fight) if awaited else [], 2 if fight.board else 3),
            gms,
            *in_rows(rulings[:_MAX_RULINGS], 3),
        ],
    )


def _closing(table: Table, fight: Fight, waits_for_gm: bool) -> str:
    if waits_for_gm:
        return "Nobody is up, so the fight waits for a GM."
    if lineup.is_decided(table, fight):
        return "One side is down."
    if not lineup.is_attended(table, fight):
        return "Everyone is away or cannot act, so the fight waits for a GM."
    return due_line(table, lineup.turn_deadline(table, fight))


def sides(table: Table, fight: Fight, shown_in: int | None = None) -> list[str]:
    """A block for each side or, in a fixed order, one for all. Only a GM reads an NPC's numbers.

    With no channel to be shown in, it is for a GM, and leaves out no secret of a sheet.
    """
    everyone, owing = lineup.of(table, fight), attacks.style_of(table).unanswered(table)
    if shown_in is not None:
        seen = ((f, veiling.seen_in(table, c, shown_in).character) for f, c in everyone)
        everyone = [Combatant(*each) for each in seen]
    room = _ROOM // max(len(everyone), 1)

    def block(heading: str, members: list[Combatant]) -> str:
        lines = (md.clip(_line(table, fight, each, owing), room) for each in members)
        return "\n".join([f"**{heading}**", *lines])

    if fight.fixed:
        return [block("In order", everyone)]
    order = ((False, "The party"), (True, "Foes"))[:: -1 if fight.foes_first else 1]
    return [block(name, [c for c in everyone if c.fighter.is_foe == foe]) for foe, name in order]


def _line(table: Table, fight: Fight, combatant: Combatant, owing: dict[int, list[int]]) -> str:
    (fighter, character), mark, note = combatant, *_mark(table, fight, combatant)
    numbers = table.is_gm or not character.npc
    name = md.bold(md.short_name(character.name, 30))
    head = [
        f"`{fighter.tag}` {name}" if fighter.spot else name,
        ("foe" if fight.fixed and fighter.is_foe else ""),
        lineup.state_of(table, character),
        note,
        f"to answer {listed([f'#{n}' for n in owed])}" if (owed := owing.get(character.id)) else "",
    ]
    details = [
        table.combat.status(character.sheet) if numbers else "",
        *(each.text(numbers=numbers) for each in character.sheet.conditions),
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
            f.spot,
            f.tag,
            f.is_foe,
            lineup.may_act(fight, f) and not lineup.is_down(table, c),
            veiled=c.npc,
        )
        for f, c in lineup.of(table, fight)
        if f.spot and not c.retired
    ]
    return table.combat.picture(fight.board, standees) if fight.board else None


async def _last_card(table: Table, fight: Fight, entry: Entry) -> Card:
    fought = (table.find(Character, each) for each in entry.facts.get("about", ()))
    players = [each for each in fought if each and not each.npc]
    title, _, summary = entry.text.partition(". ")
    states = [
        f"{md.bold(c.name)} · {lineup.state_of(table, c)}\n{md.small(table.combat.status(c.sheet))}"
        for c in players[:15]
    ]
    spoils, trials = ending.lots_of(fight), await ending.trials(table, fight, players)
    left = md.esc(md.clip(listed([str(lot) for lot in spoils]), _MAX_SPOILS)) if spoils else ""
    blocks = [
        md.esc(md.clip(summary, 600)),
        "\n".join(states),
        left and f"**The fallen left** {left}",
        "*A trial claims XP for the roll that had the longest odds.*" if trials else "",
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
        body="\n\n".join(filter(None, blocks)),
        footer=f"#{entry.number}",
        rows=in_rows(buttons[:10], 2),
    )


def _attack_card(table: Table, strike: PendingAttack) -> Card:
    target, number = table.character(strike.target), strike.number
    deadline = waiting.deadline_of(table, number, strike.deadline)
    lines = [f"Their effort is sealed. {md.bold(target.name)}, press yours to defend."]
    traits = (
        [routes.defend_view.to(number).button("Traits")]
        if pending_attacks.traits_for(table, strike)
        else []
    )
    return Card(
        title=md.esc(pending_attacks.headline(table, strike)),
        body="\n".join(
            filter(None, [*lines, prose_line(table, number, target) or due_line(table, deadline)])
        ),
        tone=Tone.MIXED,
        footer=f"#{number} · /orders fight:defend has me defend for you",
        rows=[
            *in_rows(pending_attacks.effort_offers(table, strike)),
            [*traits, pending_attacks.force_offer(strike)],
        ],
    )


def answering_card(table: Table, strike: PendingAttack, target: Character, bits: int) -> Card:
    """The same choice in private, for /waiting, /play or a nudge."""
    card = Card(
        author=target.name,
        title=md.esc(pending_attacks.headline(table, strike)),
        body="\n".join(map(md.gauge, target.sheet.gauges())),
        footer=f"#{strike.number}",
        private=True,
    )
    if strike.declared is None:
        return replace(card, rows=[exchanges.placings(table, strike)])
    traits = pending_attacks.traits_for(table, strike)
    using = f" With {md.esc(chosen)}." if (chosen := chosen_traits(traits, bits)) else ""
    rows: list[Row] = [
        *trait_menu(traits, bits, defend_trait.to(strike.number)),
        *in_rows(pending_attacks.effort_offers(table, strike, bits)),
    ]
    return replace(card, body=f"Press your effort to defend.{using}\n\n{card.body}", rows=rows)


async def fight_line(table: Table, character: Character) -> str:
    """Where the character's fight stands, with a link to its card."""
    if (fight := lineup.fight_of(table, character)) is None:
        return ""
    entry, awaited = await table.journal.get(fight.called_by), lineup.awaited(table, fight)
    label = md.link(f"Round {fight.round}", links.post_of(table, entry) if entry else None)
    up = f" Up now: {md.esc(waiting.few_names(awaited))}." if awaited else ""
    return f"⚔️ {label} of a fight.{up}"


async def _answering(table: Table, number: int, bits: int) -> Card:
    return answering_card(table, *await pending_attacks.answering(table, number), bits)


@live_card(EntryKind.FIGHT)
async def draw(table: Table, number: int) -> Card | None:
    return await card_of(table, number)


@control(routes.defend_view)
async def view_strike(reply: Reply, number: int) -> None:
    await reply.open(await reply.run(_answering, number, 0))


@control("strike-trait")
async def defend_trait(reply: Reply, number: int) -> None:
    await reply.update(await reply.run(_answering, number, int(reply.choice)))
