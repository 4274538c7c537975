"""The private card on which someone answers an attack."""

from dataclasses import replace

from bot.game.core.table import Table
from bot.game.fights import defences, exchanges, pending_attacks, routes
from bot.game.rolls.checks import chosen_traits
from bot.ui import markdown as md
from bot.ui.card import Card, Row, in_rows
from bot.ui.controls import control
from bot.ui.outgoing.reply import Reply
from cogs.rolls.pickers import trait_menu


async def _answering(table: Table, number: int, bits: int) -> Card:
    strike, target = await pending_attacks.answering(table, number)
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


async def _answering_own(table: Table, first: int, bits: int) -> Card:
    return await _answering(table, defences.own(table, first, bits).number, 0)


@control(routes.defend_view)
async def view_strike(reply: Reply, number: int) -> None:
    await reply.open(await reply.run(_answering, number, 0))


@control(routes.defend_own_view)
async def view_own_strike(reply: Reply, first: int, bits: int) -> None:
    await reply.open(await reply.run(_answering_own, first, bits))


@control("strike-trait")
async def defend_trait(reply: Reply, number: int) -> None:
    await reply.update(await reply.run(_answering, number, int(reply.choice)))
