"""Bricks & Basilisks: building minifigs, and skirmishes between them."""

from collections.abc import Awaitable, Callable
from typing import Literal

from discord import app_commands as slash
from discord.app_commands import Range as Between
from discord.ext import commands

from bot.game.bricks import attacks, casting, hits, minifig_actions, minifigs, routes
from bot.game.bricks.attacks import Attack
from bot.game.bricks.casting import Casting
from bot.game.bricks.documents import PendingHits
from bot.game.core.documents.characters import handle_of
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.rules.bricks.combat import Range
from bot.rules.bricks.damage import MAX_HITS
from bot.rules.bricks.figure import Limit, Look
from bot.rules.bricks.house import MAX_POINTS
from bot.ui.card import Card
from bot.ui.controls import control
from bot.ui.incoming import autocomplete
from bot.ui.live_cards import live_card
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import CHARACTER, DEADLINE, MODIFIER, REASON, WHO
from cogs.bricks import figure_panel, suggestions
from cogs.bricks.cards import blow_card, choosing_card, figure_card

Types = Literal["fighter", "wizard", "rogue", "townie"]
Ranges = Literal["punching", "melee", "throwing", "shooting"]

GEAR = "With commas, such as printed armour, big sword, two-part helmet"
MOVE = "A wizard who moves this round too, for 1 more point"
TARGET = "A character, NPC or @player"


async def _show_off(reply: Reply, use_case: Callable[[Table], Awaitable[Report]]) -> None:
    """Report a change to one figure, with a picture of how it now looks."""

    async def with_picture(table: Table) -> Card:
        return figure_card(table, await use_case(table))

    card = await reply.run(with_picture)
    message = await reply.send(card)
    await reply.finish(None if card.private else message)


async def _choosing(table: Table, number: int) -> Card:
    blow, _ = await hits.defending(table, number)
    return choosing_card(table, blow)


class Minifigs(commands.GroupCog, group_name="minifig", group_description="Bricks & Basilisks"):
    @slash.command(description="Build a minifig: what is on it is what it can do")
    @slash.rename(figure_type="type")
    @slash.describe(
        name="What it is called",
        figure_type="A fighter needs printed armour, and a wizard a beard or wizard's hat",
        gear=GEAR,
        skills="Any names, with commas, such as Veteran, Riding, Cooking",
        npc="GM: make an NPC",
    )
    @slash.autocomplete(gear=suggestions.new_gear, skills=suggestions.new_skills)
    async def create(
        self,
        interaction: Interaction,
        name: str,
        figure_type: Types,
        gear: str = "",
        skills: str = "",
        npc: bool = False,
    ) -> None:
        reply = respond(interaction, private=npc)
        await _show_off(reply, lambda t: minifigs.create(t, name, figure_type, gear, skills, npc))

    @slash.command(description="GM: make a monster, or change the numbers or the look of one")
    @slash.describe(
        name="What it is called",
        cr="What it adds to its die",
        hits="How many it scores when it wins",
        blocks="How many hits its hide stops",
        move="In pips",
        reach="In pips. Beyond 4, it spits or glares and cannot be struck back",
        look="How it is drawn (by its name if left out)",
    )
    async def monster(
        self,
        interaction: Interaction,
        name: str,
        cr: Between[int, 0, 20] | None = None,
        hits: Between[int, 1, 9] | None = None,
        blocks: Between[int, 0, 20] | None = None,
        move: Between[int, 0, 48] | None = None,
        reach: Between[int, 1, 48] | None = None,
        look: Look | None = None,
    ) -> None:
        typed = {"cr": cr, "hits": hits, "blocks": blocks, "move": move, "reach": reach}
        numbers = {key: value for key, value in typed.items() if value is not None}
        await _show_off(
            respond(interaction, private=True), lambda t: minifigs.breed(t, name, numbers, look)
        )

    @slash.command(description="Put gear on a minifig, take it off, or swap it")
    @slash.describe(add=GEAR, remove="What to take off, with commas", character=CHARACTER)
    @slash.autocomplete(
        add=suggestions.more_gear,
        remove=suggestions.own_gear,
        character=autocomplete.controlled,
    )
    async def equip(
        self,
        interaction: Interaction,
        add: str = "",
        remove: str = "",
        character: str | None = None,
    ) -> None:
        reply = respond(interaction, private=bool(character))
        await _show_off(reply, lambda table: minifigs.equip(table, add, remove, character))

    @slash.command(description="Attack: both roll a die and add CR, and the higher lands its hits")
    @slash.rename(at="range")
    @slash.describe(
        target=TARGET,
        at="How far apart you are (your weapon's range if left out)",
        moved="Pips ridden first: a lance scores two hits after 6",
        modifier=MODIFIER,
        reason=REASON,
        character=CHARACTER,
    )
    @slash.autocomplete(target=autocomplete.anyone, character=autocomplete.controlled)
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        at: Ranges | None = None,
        moved: Between[int, 0, 999] = 0,
        modifier: Between[int, -10, 10] = 0,
        reason: str | None = None,
        character: str | None = None,
    ) -> None:
        order = Attack(
            target=target,
            range=Range(at) if at else None,
            pips=moved,
            modifier=modifier,
            reason=reason,
            character=character,
        )
        await respond(interaction).play(attacks.attack, order)

    @slash.command(description="A mounted fighter charges, and attacks whoever is in the way")
    @slash.describe(
        target="The first figure in the way, if any",
        distance="Pips to that figure (the whole run if left out)",
        modifier=f"To the attack: {MODIFIER}",
        reason=REASON,
        character=CHARACTER,
    )
    @slash.autocomplete(target=autocomplete.anyone, character=autocomplete.controlled)
    async def charge(
        self,
        interaction: Interaction,
        target: str | None = None,
        distance: Between[int, 0, 999] | None = None,
        modifier: Between[int, -10, 10] = 0,
        reason: str | None = None,
        character: str | None = None,
    ) -> None:
        order = Attack(
            target=target, pips=distance, modifier=modifier, reason=reason, character=character
        )
        await respond(interaction).play(attacks.charge, order)

    @slash.command(description="GM: land hits on a minifig with no roll")
    @slash.describe(
        target=TARGET, hits="How many (1 if left out)", reason=REASON, deadline=DEADLINE
    )
    @slash.autocomplete(target=autocomplete.anyone)
    async def hit(
        self,
        interaction: Interaction,
        target: str,
        hits: Between[int, 1, MAX_HITS] = 1,
        reason: str | None = None,
        deadline: str | None = None,
    ) -> None:
        await respond(interaction).play(attacks.hit, target, hits, reason, deadline)

    @slash.command(description="A wizard casts a spell, or makes a power attack")
    @slash.rename(at="range")
    @slash.describe(
        spell="One of yours works by itself. The GM says what any other does",
        target=TARGET,
        at="How far away they are. A power attack needs punching range",
        move=MOVE,
        gem="Use up a gem to pay for the spell",
        character=CHARACTER,
    )
    @slash.autocomplete(
        spell=suggestions.spells, target=autocomplete.anyone, character=autocomplete.controlled
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        target: str | None = None,
        at: Ranges | None = None,
        move: bool = False,
        gem: bool = False,
        character: str | None = None,
    ) -> None:
        order = Casting(
            spell=spell,
            target=target,
            range=Range(at) if at else None,
            move=move,
            gem=gem,
            character=character,
        )
        await respond(interaction, private=bool(character)).play(casting.cast, order)

    @slash.command(description="Use a potion, scroll, gem or other item")
    @slash.describe(item="Something on the figure", target=TARGET, move=MOVE, character=CHARACTER)
    @slash.autocomplete(
        item=suggestions.items, target=autocomplete.anyone, character=autocomplete.controlled
    )
    async def use(
        self,
        interaction: Interaction,
        item: str,
        target: str | None = None,
        move: bool = False,
        character: str | None = None,
    ) -> None:
        reply = respond(interaction, private=bool(character))
        await reply.play(minifig_actions.use, item, target, move, character)

    @slash.command(description="Roll for a job. A townie adds 2 for a tool that suits it")
    @slash.describe(
        task="What the job is",
        diff="The GM's target, to meet or beat",
        tool="Which tool, or none if it does not suit (the first carried if left out)",
        character=CHARACTER,
    )
    @slash.autocomplete(tool=suggestions.tools, character=autocomplete.controlled)
    async def work(
        self,
        interaction: Interaction,
        task: str,
        diff: Between[int, 1, 30] | None = None,
        tool: str | None = None,
        character: str | None = None,
    ) -> None:
        reply = respond(interaction, private=bool(character))
        await reply.play(minifig_actions.work, task, diff, tool, character)

    @slash.command(name="yield", description="A townie takes a knockout at the end of a round")
    @slash.describe(character=CHARACTER)
    @slash.autocomplete(character=autocomplete.controlled)
    async def give_up(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction).play(minifig_actions.give_up, character)

    @slash.command(description="GM: put minifigs back together")
    @slash.describe(who=WHO, gear="Mend and return their gear too (yes if left out)")
    @slash.autocomplete(who=autocomplete.who)
    async def repair(self, interaction: Interaction, who: str, gear: bool = True) -> None:
        await respond(interaction).play(minifigs.repair, who, gear)

    @slash.command(description="GM: set wizards' activation points a round, and refill them")
    @slash.describe(
        amount="Points each round (the campaign's setting if left out)",
        who="Names with commas, or party (every wizard if left out)",
    )
    @slash.autocomplete(who=autocomplete.who)
    async def points(
        self,
        interaction: Interaction,
        amount: Between[int, 0, MAX_POINTS] | None = None,
        who: str | None = None,
    ) -> None:
        await respond(interaction, private=bool(who)).play(minifig_actions.set_points, amount, who)

    @slash.command(
        description="GM: let a figure's skill lift its limit on weapons, armour or hands"
    )
    @slash.describe(
        character="Which figure",
        limit="Which limit",
        skill="The skill that lifts it, or none to bring the limit back",
    )
    @slash.autocomplete(character=autocomplete.controlled, skill=suggestions.own_skills)
    async def lift(
        self, interaction: Interaction, character: str, limit: Limit, skill: str
    ) -> None:
        await respond(interaction).play(minifigs.lift, character, limit, skill)


@live_card(hits.KIND)
async def draw_blow(table: Table, number: int) -> Card | None:
    blow = await table.fetch(PendingHits, number)
    return await blow_card(table, blow) if blow else None


@control(routes.blow_view)
async def view_blow(reply: Reply, number: int) -> None:
    await reply.open(await reply.run(_choosing, number))


@control(routes.blow)
async def block(reply: Reply, number: int, left: int, choice: str) -> None:
    reply.private = True
    await reply.play(hits.choose, number, left, choice)


@control(routes.look)
async def ask_look(reply: Reply, character: int) -> None:
    await figure_panel.look.start(reply, handle_of(character))
