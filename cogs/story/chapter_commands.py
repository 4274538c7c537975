"""Sessions, chapters, epics and the advances that they earn."""

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.core import roster
from bot.game.core.table import Table
from bot.game.story import chapter_advances, controls, sessions
from bot.rules import chapters
from bot.rules.model import MAX_NAME
from bot.ui.card import Card
from bot.ui.form import Field, Form
from bot.ui.incoming import autocomplete
from bot.ui.incoming.routes import Page, control, lookup
from bot.ui.outgoing.reply import Interaction, Reply, respond
from bot.ui.wording import CHARACTER, REASON, WHO
from cogs.story.chapter_cards import advance_card, boost_card, learning_card, story_lines

ALSO = "Count these characters too"
ABSENT = "Leave these characters out"
SUCCESS = "Only a success pays the bonus (true if left out)"


async def _boosts(table: Table, character_id: int, skill: str) -> Card:
    character = chapter_advances.advancing(table, roster.handle(character_id))
    return boost_card(character, chapters.within_reach(character.sheet, skill))


async def _learning(table: Table, character_id: int, skill: str) -> Card:
    return learning_card(chapter_advances.advancing(table, roster.handle(character_id)), skill)


def _story_alone(table: Table) -> Page:
    return Page(Card(title="The story", body="\n".join(story_lines(table))))


class Chapters(commands.Cog):
    session = slash.Group(name="session", description="Stretches of play that earn a skill point")
    chapter = slash.Group(name="chapter", description="Story arcs, and advancing after them")
    epic = slash.Group(name="epic", description="Arcs of several chapters")

    @session.command(name="start", description="GM: open a session")
    @slash.describe(
        title="What to call it", side="It earns its point but is no part of the chapter"
    )
    async def start_session(
        self, interaction: Interaction, title: str | None = None, side: bool = False
    ) -> None:
        await respond(interaction).play(sessions.start_session, title, side)

    @control(controls.here)
    async def attend(self, reply: Reply, session: int) -> None:
        await reply.play(sessions.attend, session)

    @control(controls.here_as, spends="button")
    async def attend_as(self, reply: Reply, session: int, character: int) -> None:
        await reply.play(sessions.attend, session, roster.handle(character))

    @session.command(name="end", description="GM: close the session and pay those who took part")
    @slash.describe(also=ALSO, absent=ABSENT)
    @slash.autocomplete(also=autocomplete.players, absent=autocomplete.players)
    async def end_session(
        self, interaction: Interaction, also: str | None = None, absent: str | None = None
    ) -> None:
        await respond(interaction).play(sessions.end_session, also, absent)

    @control(controls.session_end)
    async def confirm_end(self, reply: Reply, ending: int) -> None:
        await reply.play(sessions.confirm_end, ending)

    @chapter.command(name="start", description="GM: open a chapter")
    @slash.describe(title="What to call it")
    async def start_chapter(self, interaction: Interaction, title: str) -> None:
        await respond(interaction).play(sessions.start_chapter, title)

    @chapter.command(name="end", description="GM: close the chapter, so that everyone may advance")
    @slash.describe(
        success=SUCCESS, also=f"{ALSO}, in the open session", absent=f"{ABSENT} of the open session"
    )
    @slash.autocomplete(also=autocomplete.players, absent=autocomplete.players)
    async def end_chapter(
        self,
        interaction: Interaction,
        success: bool = True,
        also: str | None = None,
        absent: str | None = None,
    ) -> None:
        await respond(interaction).play(sessions.end_chapter, success, also, absent)

    @epic.command(name="start", description="GM: open an epic")
    @slash.describe(title="What to call it")
    async def start_epic(self, interaction: Interaction, title: str) -> None:
        await respond(interaction).play(sessions.start_epic, title)

    @epic.command(name="end", description="GM: close the epic")
    @slash.describe(success=SUCCESS)
    async def end_epic(self, interaction: Interaction, success: bool = True) -> None:
        await respond(interaction).play(sessions.end_epic, success)

    @chapter.command(description="GM: give skill points for fine play")
    @slash.describe(who=WHO, points="How many", reason=REASON)
    @slash.autocomplete(who=autocomplete.players)
    async def bonus(
        self,
        interaction: Interaction,
        who: str,
        points: Range[int, 1, 100],
        reason: str | None = None,
    ) -> None:
        await respond(interaction).play(chapter_advances.bonus, who, points, reason)

    @chapter.command(description="GM: reopen the chance to advance for someone who missed it")
    @slash.describe(who=WHO)
    @slash.autocomplete(who=autocomplete.players)
    async def reopen(self, interaction: Interaction, who: str) -> None:
        await respond(interaction).play(chapter_advances.reopen, who)

    @chapter.command(description="Stake skill points and roll to raise a skill or physical stat")
    @slash.describe(
        skill="A skill, or Str, Dex or End",
        boost="Extra points, each adding 1 to the roll",
        character=CHARACTER,
    )
    @slash.autocomplete(skill=autocomplete.prospects, character=autocomplete.controlled)
    async def roll(
        self,
        interaction: Interaction,
        skill: str,
        boost: Range[int, 0, 999] = 0,
        character: str | None = None,
    ) -> None:
        await respond(interaction).play(chapter_advances.roll, skill, boost, character)

    @chapter.command(description="Learn a new skill at level 1, for 3 skill points")
    @slash.describe(skill="The new skill", character=CHARACTER)
    @slash.autocomplete(skill=autocomplete.unlearned, character=autocomplete.controlled)
    async def learn(
        self, interaction: Interaction, skill: str, character: str | None = None
    ) -> None:
        await respond(interaction).play(chapter_advances.learn, skill, character)

    @chapter.command(description="See where the story stands, your points, and each advance's odds")
    @slash.describe(character=CHARACTER)
    @slash.autocomplete(character=autocomplete.readable)
    async def status(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction).show("story", character or "")

    @lookup("story")
    async def draw_story(self, table: Table, key: str) -> Page:
        if not table.ruleset.has_chapter_advances or not (key or roster.active(table)):
            return _story_alone(table)
        character = roster.readable(table, key)
        card = advance_card(table, character, story_lines(table))
        return Page(card, character.handle, shareable=not character.npc)

    @lookup("advance")
    async def draw_advances(self, table: Table, key: str) -> Page:
        if not key and table.is_gm and roster.active(table) is None:
            return _story_alone(table)
        character = chapter_advances.advancing(table, key)
        return Page(advance_card(table, character, []), character.handle, shareable=False)

    @control(controls.raise_pick)
    async def pick_raise(self, reply: Reply, character: int, menu: int) -> None:
        await reply.update(await reply.run(_boosts, character, reply.choice))

    @control(controls.raise_skill)
    async def roll_to_raise(
        self, reply: Reply, character: int, boost: int, level: int, fee: int, skill: str
    ) -> None:
        handle = roster.handle(character)
        await reply.play(chapter_advances.roll_as_shown, skill, boost, handle, level, fee)

    @control(controls.learn_pick)
    async def pick_new_skill(self, reply: Reply, character: int) -> None:
        await reply.update(await reply.run(_learning, character, reply.choice))

    @control(controls.learn_ask)
    async def ask_new_skill(self, reply: Reply, character: int) -> None:
        field = Field("skill", "The new skill", MAX_NAME, required=True)
        await reply.ask(Form("Learn a skill", *controls.learn_typed(character), [field]))

    @control(controls.learn_typed)
    async def learn_typed(self, reply: Reply, character: int) -> None:
        await reply.update(await reply.run(_learning, character, reply.typed["skill"]))

    @control(controls.learn)
    async def learn_picked(self, reply: Reply, character: int, skill: str) -> None:
        await reply.play(chapter_advances.learn, skill, roster.handle(character))
