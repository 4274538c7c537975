"""Play by post: requests, opposed checks, standing orders and who owes what."""

from typing import Literal

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.requests import controls, opposed_checks, requests
from bot.game.requests.documents import OpposedCheck, Request
from bot.game.requests.opposed_checks import Opposing
from bot.game.requests.requests import Asking
from bot.game.rolls.checks import chosen_traits
from bot.game.waits import standing_orders
from bot.ui import stamps
from bot.ui.card import Card
from bot.ui.incoming import autocomplete
from bot.ui.incoming.routes import Page, board, control, lookup
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import CHARACTER, DEADLINE, DIFF, REASON, SKILL, TRAIT
from cogs.requests import cards


async def _answering(table: Table, number: int, character: int, bits: int) -> Card:
    return cards.answering_card(table, *await requests.answerer(table, number, character), bits)


async def _answer(
    table: Table, number: int, effort: int, character_id: int, bits: int, shown: int
) -> Report | Card:
    request, character = await requests.answerer(table, number, character_id)
    if shown and shown != cards.odds_sum(table, request, character, bits):
        return stamps.as_changed(cards.answering_card(table, request, character, bits))
    traits = chosen_traits(requests.traits_for(request, character), bits)
    return await requests.answer(table, number, effort, character_id, traits)


async def _defending(table: Table, number: int, bits: int) -> Card:
    return cards.defending_card(table, *await opposed_checks.defending(table, number), bits)


async def _defend(table: Table, number: int, effort: int, bits: int) -> Report:
    opposed, defender = await opposed_checks.defending(table, number)
    traits = chosen_traits(defender.sheet.traits_for(opposed.their_skill), bits)
    return await opposed_checks.answer(table, number, effort, traits)


class Requests(commands.Cog):
    @slash.command(description="GM: ask for a roll, which each player makes with one press")
    @slash.describe(
        skill=SKILL,
        diff=DIFF,
        who="Names or @players with commas (the whole party if left out)",
        reason=REASON,
        hidden="Keep the difficulty from the players",
        deadline=DEADLINE,
        stat="Adventurer: the stat whose modifier applies",
        or_skill="A second skill that also fits; each rolls their higher",
    )
    @slash.autocomplete(
        skill=autocomplete.any_skills,
        diff=autocomplete.difficulties,
        who=autocomplete.who,
        stat=autocomplete.stats,
        or_skill=autocomplete.any_skills,
    )
    async def request(
        self,
        interaction: Interaction,
        skill: str,
        diff: str | None = None,
        who: str | None = None,
        reason: str | None = None,
        hidden: bool = False,
        deadline: str | None = None,
        stat: str | None = None,
        or_skill: str | None = None,
    ) -> None:
        asking = Asking(
            skill=skill,
            diff=diff,
            who=who,
            reason=reason,
            hidden=hidden,
            deadline=deadline,
            stat=stat,
            or_skill=or_skill,
        )
        await respond(interaction, private=hidden).play(requests.ask, asking)

    @board(EntryKind.REQUEST)
    async def draw_request(self, table: Table, number: int) -> Card | None:
        request = await table.fetch(Request, number)
        return await cards.request_card(table, request) if request else None

    @control(controls.request)
    async def answer(
        self,
        reply: Reply,
        effort: int,
        number: int,
        character: int = 0,
        bits: int = 0,
        shown: int = 0,
    ) -> None:
        result: Report | Card = await reply.run(_answer, number, effort, character, bits, shown)
        await (reply.report(result) if isinstance(result, Report) else reply.update(result))

    @control(controls.request_view)
    async def view_request(self, reply: Reply, number: int) -> None:
        await reply.open(await reply.run(_answering, number, 0, 0))

    @control(controls.request_trait)
    async def pick_trait(self, reply: Reply, number: int, character: int) -> None:
        await reply.update(await reply.run(_answering, number, character, int(reply.choice)))

    @control(controls.request_force)
    async def roll_for_missing(self, reply: Reply, number: int) -> None:
        await reply.play(requests.roll_for_missing, number)

    @control(controls.request_cancel)
    async def cancel(self, reply: Reply, number: int) -> None:
        await reply.play(requests.cancel, number)

    @slash.command(description="Start an opposed check. Any effort stays sealed until they answer")
    @slash.describe(
        skill=SKILL,
        effort="Bad Apple: 1 to 9, held from now and spent at the reveal (5 if left out)",
        against="A character, NPC or @player",
        their_skill="What they resist with (the same skill if left out)",
        trait=TRAIT,
        reason=REASON,
        character=CHARACTER,
        deadline=f"GM: {DEADLINE}",
        stat="Adventurer: the stat whose modifier applies",
        their_stat="Adventurer: theirs (the same, with the same skill, if left out)",
    )
    @slash.autocomplete(
        skill=autocomplete.skills,
        effort=autocomplete.efforts,
        against=autocomplete.anyone,
        their_skill=autocomplete.any_skills,
        trait=autocomplete.traits,
        stat=autocomplete.stats,
        their_stat=autocomplete.stats,
        character=autocomplete.controlled,
    )
    async def oppose(
        self,
        interaction: Interaction,
        skill: str,
        against: str,
        effort: Range[int, 1, 9] | None = None,
        their_skill: str | None = None,
        trait: str | None = None,
        reason: str | None = None,
        character: str | None = None,
        deadline: str | None = None,
        stat: str | None = None,
        their_stat: str | None = None,
    ) -> None:
        order = Opposing(
            stat=stat,
            their_stat=their_stat,
            skill=skill,
            effort=effort,
            against=against,
            their_skill=their_skill,
            trait=trait,
            reason=reason,
            character=character,
            deadline=deadline,
        )
        await respond(interaction, private=True).play(opposed_checks.challenge, order)

    @board(EntryKind.OPPOSE)
    async def draw_opposed(self, table: Table, number: int) -> Card | None:
        opposed = await table.fetch(OpposedCheck, number)
        return cards.opposed_card(table, opposed) if opposed else None

    @control(controls.oppose)
    async def defend(self, reply: Reply, effort: int, number: int, bits: int = 0) -> None:
        await reply.play(_defend, number, effort, bits)

    @control(controls.oppose_view)
    async def view_opposed(self, reply: Reply, number: int) -> None:
        await reply.open(await reply.run(_defending, number, 0))

    @control(controls.oppose_trait)
    async def pick_defence(self, reply: Reply, number: int) -> None:
        await reply.update(await reply.run(_defending, number, int(reply.choice)))

    @control(controls.oppose_force)
    async def force(self, reply: Reply, number: int) -> None:
        await reply.play(opposed_checks.force, number)

    @control(controls.oppose_withdraw)
    async def withdraw(self, reply: Reply, number: int) -> None:
        await reply.play(opposed_checks.withdraw, number)

    @slash.command(description="Say what I may do for you while you are not here")
    @slash.describe(
        effort="Roll for me at a deadline, with this effort; 0 means do not",
        routine="For each day that passes, such as science 3h, recreation 5h; or none",
        away="For how long, such as 5 days; yes for open-ended; back to end it",
        character=CHARACTER,
        fight="Defend for me without asking; or that, and attack if I miss my turn; or ask me",
    )
    @slash.autocomplete(character=autocomplete.controlled)
    async def orders(
        self,
        interaction: Interaction,
        effort: Range[int, 0, 9] | None = None,
        routine: str | None = None,
        away: str | None = None,
        character: str | None = None,
        fight: Literal["defend", "attack", "ask"] | None = None,
    ) -> None:
        await respond(interaction, private=True).play(
            standing_orders.give, effort, routine, away, character, fight
        )

    @slash.command(description="See who owes what, and answer from here")
    async def waiting(self, interaction: Interaction) -> None:
        await respond(interaction).show("waiting")

    @lookup("waiting")
    async def draw_waiting(self, table: Table, key: str) -> Page:
        return Page(await cards.waiting_card(table))
