"""Sessions, chapters, epics and the advances that they earn."""

from discord import app_commands as slash
from discord.app_commands import Range
from discord.ext import commands

from bot.game.story import chapter_advances, sessions
from bot.ui.incoming import autocomplete
from bot.ui.outgoing.reply import Interaction, respond
from bot.ui.wording import CHARACTER, REASON, WHO

ALSO = "Count these characters too"
ABSENT = "Leave these characters out"
SUCCESS = "Only a success pays the bonus (true if left out)"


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

    @session.command(name="end", description="GM: close the session and pay those who took part")
    @slash.describe(also=ALSO, absent=ABSENT)
    @slash.autocomplete(also=autocomplete.players, absent=autocomplete.players)
    async def end_session(
        self, interaction: Interaction, also: str | None = None, absent: str | None = None
    ) -> None:
        await respond(interaction).play(sessions.end_session, also, absent)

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
