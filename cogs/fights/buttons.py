"""The buttons on a fight's cards."""

from discord.ext import commands

from bot.game.core import roster
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import acting, armoury, attacks, controls, ending, pending_attacks
from bot.game.fights.attacks import AttackOptions
from bot.game.journal import undo
from bot.game.posts import fight_turns
from bot.game.posts.words import words_of
from bot.game.rolls.checks import chosen_traits
from bot.rules.text import quoted
from bot.ui import panel
from bot.ui.card import Card
from bot.ui.form import Field, Form
from bot.ui.incoming.routes import board, control
from bot.ui.outgoing.reply import Reply
from bot.ui.panel import Action, Screen
from cogs.fights import attack_panel, cards, gm_panel, wound_panel
from cogs.posts import speaking
from cogs.posts.speech_cards import LONGEST_FORM
from cogs.rolls.inline_rolls import read_script


async def _open(reply: Reply, screen: Screen, key: object) -> None:
    reply.private = True
    await reply.open(await reply.run(panel.draw, f"{screen.name}:{key}"))


async def _ask(reply: Reply, action: Action, key: object) -> None:
    form = await reply.run(action.questions, str(key))
    assert form
    await reply.ask(form)


async def _other_form(table: Table, call: int, character: int) -> Form:
    who, posted = await fight_turns.doer(table, call, character)
    label, example = "What do they do?", "It is posted, and the GM says what comes of it"
    if posted:
        label, example = "Leave this empty to use your last post", quoted(words_of(posted) or "…")
    text = Field("text", label, LONGEST_FORM, example=example, required=not posted, lines=True)
    return Form(f"{who.name} does something else", *controls.other(call, who.id), [text])


async def _answering(table: Table, number: int, bits: int) -> Card:
    return cards.answering_card(table, *await pending_attacks.answering(table, number), bits)


async def _defend(table: Table, number: int, effort: int, bits: int) -> Report:
    strike, _ = await pending_attacks.answering(table, number)
    traits = chosen_traits(pending_attacks.traits_for(table, strike), bits)
    return await pending_attacks.defend(table, number, effort, traits)


async def _undo(table: Table, entry: int) -> Report:
    table.require_gm("undo an attack")
    return await undo.undo(table, entry)


class FightCards(commands.Cog):
    @board(EntryKind.FIGHT)
    async def draw(self, table: Table, number: int) -> Card | None:
        return await cards.card_of(table, number)

    @control(controls.attack)
    async def attack(self, reply: Reply, call: int) -> None:
        await _open(reply, attack_panel.attack, call)

    @control(controls.turn_on)
    async def turn_on(self, reply: Reply, call: int, character: int, target: int) -> None:
        await _open(reply, attack_panel.attack, attack_panel.Aim(call, character, target))

    @control(controls.move)
    async def move(self, reply: Reply, call: int) -> None:
        await _open(reply, attack_panel.move, call)

    @control(controls.referee)
    async def referee(self, reply: Reply, fight: int) -> None:
        await _open(reply, gm_panel.fight_screen, fight)

    @control(controls.send)
    async def send(self, reply: Reply, call: int) -> None:
        await _ask(reply, gm_panel.send, call)

    @control(controls.damage)
    async def damage(self, reply: Reply, character: int) -> None:
        await _ask(reply, wound_panel.damage, roster.handle(character))

    @control(controls.close_in)
    async def close_in(self, reply: Reply, call: int, character: int, target: int) -> None:
        attacker, victim = roster.handle(character), roster.handle(target)
        await reply.play(attacks.attack, victim, AttackOptions(), attacker, call=call, closing=True)

    @control(controls.other_ask)
    async def ask_other(self, reply: Reply, call: int, character: int = 0) -> None:
        await reply.ask(await reply.run(_other_form, call, character))

    @control(controls.other)
    async def other(self, reply: Reply, call: int, character: int) -> None:
        if not (text := reply.typed.get("text", "")).strip():
            await reply.play(fight_turns.with_last_post, call, character)
            return
        reply.private = True
        said = await reply.run(fight_turns.with_new_post, call, character, read_script(text))
        await speaking.publish(reply, said, text)

    @control(controls.done)
    async def done(self, reply: Reply, call: int, character: int = 0) -> None:
        reply.private = True
        await reply.play(acting.end_turn, call, character)

    @control(controls.skip)
    async def skip(self, reply: Reply, call: int) -> None:
        reply.private = True
        await reply.play(acting.skip, call)

    @control(controls.allow)
    async def allow(self, reply: Reply, character: int) -> None:
        await reply.play(acting.allow, roster.handle(character))

    @control(controls.spoils)
    async def spoils(self, reply: Reply, fight: int) -> None:
        await reply.play(ending.take_spoils, fight)

    @control(controls.wield, spends="action")
    async def wield(self, reply: Reply, character: int, weapon_sum: int, skill_sum: int) -> None:
        await reply.play(armoury.wield, roster.handle(character), weapon_sum, skill_sum)

    @control(controls.undo)
    async def undo_attack(self, reply: Reply, entry: int) -> None:
        await reply.play(_undo, entry)

    @control(controls.defend)
    async def defend(self, reply: Reply, number: int, effort: int, bits: int = 0) -> None:
        await reply.play(_defend, number, effort, bits)

    @control(controls.defend_view)
    async def view_strike(self, reply: Reply, number: int) -> None:
        await reply.open(await reply.run(_answering, number, 0))

    @control(controls.defend_trait)
    async def pick_trait(self, reply: Reply, number: int) -> None:
        await reply.update(await reply.run(_answering, number, int(reply.choice)))

    @control(controls.place)
    async def place(self, reply: Reply, number: int, damage: int, where: str) -> None:
        await reply.play(pending_attacks.place, number, damage, where)

    @control(controls.force)
    async def force(self, reply: Reply, number: int) -> None:
        await reply.play(pending_attacks.force, number)
