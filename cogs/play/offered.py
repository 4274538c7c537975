"""What each feature puts on the two fronts, in the order in which it is shown."""

from bot.game.core.documents.characters import Character
from bot.game.core.report import Button
from bot.game.core.table import Table
from cogs.characters import panel as characters
from cogs.fights import turn_panel as fights
from cogs.fights import wound_panel as wounds
from cogs.items import panel as items
from cogs.journal import panel as journal
from cogs.journal.recap import catch_up
from cogs.play import awards
from cogs.posts import panel as posts
from cogs.prep import panel as prep
from cogs.requests import panel as requests
from cogs.rolls import panel as rolls
from cogs.story import panel as story
from cogs.story import training
from cogs.waits import panel as waits

_ON_A_PLAYERS_FRONT = (
    rolls.player_buttons,
    wounds.player_buttons,
    rolls.game_moves,
    posts.player_buttons,
    characters.player_buttons,
    training.player_buttons,
    items.player_buttons,
    characters.corrections,
    wounds.treatment,
    waits.player_buttons,
)
_ON_THE_GMS_FRONT = (
    requests.gm_buttons,
    posts.gm_buttons,
    awards.gm_buttons,
    characters.gm_buttons,
    fights.gm_buttons,
    story.gm_buttons,
    prep.gm_buttons,
    requests.rarer_gm_buttons,
    journal.gm_buttons,
)


def to_a_player(table: Table, character: Character) -> list[Button]:
    """Just what this game and this moment allow."""
    if table.campaign.archived or character.retired:
        return []
    return [button for feature in _ON_A_PLAYERS_FRONT for button in feature(table, character)]


def to_a_gm(table: Table) -> list[Button]:
    if table.campaign.archived:
        return [catch_up.button("Catch up")]
    return [button for feature in _ON_THE_GMS_FRONT for button in feature(table)]
