"""The panel of a game that has a character builder."""

from bot.game.characters import building
from bot.game.core.table import Table
from bot.rules.model import MAX_NAME
from bot.ui.card import Card
from bot.ui.form import Field
from bot.ui.game_panels import GameControls
from bot.ui.panel import Action, Answers, Asked, action
from cogs.characters.builder_cards import builder_card


class BuilderControls(GameControls):
    def creation(self, npc: bool) -> Action | None:
        return build_npc if npc else None


@action("build-npc")
async def build_npc(table: Table, key: str, answers: Answers) -> Card:
    return builder_card(await building.open_draft(table, answers["name"], "", True))


@build_npc.form
async def _ask_name(table: Table, key: str) -> Asked:
    table.require_gm("make an NPC")
    return "A new NPC", [Field("name", "Name", MAX_NAME, required=True)]
