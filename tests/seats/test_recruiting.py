import pytest

from bot.common.durations import DAY
from tests.harness.mishaps import closed_channel


@pytest.fixture
async def board(game):
    """A channel where no campaign is played, on a server that has one."""
    await game.gm("/campaign create name:Dolphin")
    return game.guild.create_text_channel("board")


async def test_a_card_gives_the_pitch_game_pace_and_seats_and_stays_true(game, board):
    assert "in the pitch option" in await game.gm.at(board).refused("/campaign recruit")
    card = await game.gm.at(board)("/campaign recruit pitch:Space truckers. seats:1")
    for words in ("Space truckers.", "Bad Apple", "48 hours", "1 of 1 seat free", "[Apply]"):
        assert words in card.public
    await game.restart()
    ana = game.ana.at(board)
    await ana.press("Apply")
    asked = await ana.submit(await ana.press("Ask for a seat"), text="@everyone **Hi**")
    assert asked.pinged == {"gm"}
    assert "You have asked" in await ana.press("Apply")
    await game.gm.press("Accept")
    assert "Full, with 1 player" in card.now(game)
    assert "You have a seat" in await ana.press("Join the waiting list")
    await game.gm("/campaign settings joining:closed")
    assert "No longer looking" in card.now(game)
    assert card.buttons_now(game) == []


async def test_a_deleted_card_is_not_posted_again(game, board):
    card = await game.gm.at(board)("/campaign recruit pitch:Space truckers.")
    (posted,) = (each for each in card.messages if not each.flags.ephemeral)
    game.env.backend.delete_message(board.id, posted.id)
    assert "Looking" not in await game.gm("/campaign settings seats:3")


async def test_someone_who_cannot_see_the_game_is_answered_where_they_applied(game):
    den, board = closed_channel(game, game.gm), game.guild.create_text_channel("board")
    await game.gm.at(den)("/campaign create name:Dolphin")
    await game.gm.at(board)("/campaign recruit pitch:Space truckers.")
    ana = game.ana.at(board)
    await ana.press("Apply")
    assert str(den.id) not in await ana.submit(await ana.press("Ask for a seat"))
    accepted = await game.gm.at(den).press("Accept")
    assert "see that they can enter it" in accepted.private
    assert accepted.pinged == {"ana"}
    assert "must let you into" in await ana.press("See the answer")


async def test_the_list_shows_what_its_reader_may_see_and_what_has_stalled(game, board):
    den = closed_channel(game, game.gm)
    await game.gm.at(den)("/campaign create name:Hush-hush")
    await game.ana("/character create name:Mara skills:science 8")
    await game.gm("/campaign settings seats:3")
    listing = await game.cy.at(board)("/campaign list")
    assert not listing.public
    for words in (
        "Dolphin",
        "run by gm",
        f"<#{game.channel.id}>",
        "2 of 3 seats free",
        "last played",
    ):
        assert words in listing
    assert "stalled" not in listing
    assert "Hush" not in listing
    assert "no longer on this server" in await game.cy.refused(game.cy.use_control("apply:0:2"))
    assert "Hush-hush" in await game.gm("/campaign list")
    await game.pass_time(8 * DAY)
    assert "Dolphin · 💤 stalled" in await game.cy.at(board)("/campaign list")
    await game.cy.at(board).press("Dolphin")
    assert "You have a seat" in await game.cy.at(board).press("Take a seat")


async def test_a_role_may_start_games_but_not_take_anothers_channel(game, board):
    await game.give_role(game.cy, "Storytellers")
    role = game.guild.roles["Storytellers"]
    assert "Manage Channels" in await game.cy.at(board).refused("/campaign create name:Mine")
    assert "Manage Server" in await game.cy.refused("/campaign founders", role=role)
    await game.gm("/campaign founders", role=role)
    assert f"<@&{role.id}> can start one" in await game.ana("/campaign list")
    assert "belongs to Dolphin" in await game.cy.refused("/campaign create name:Mine")
    assert "Mine begins" in await game.cy.at(board)("/campaign create name:Mine")
    await game.gm("/campaign founders")
    other = game.guild.create_text_channel("other")
    assert "Manage Channels" in await game.cy.at(other).refused("/campaign create name:More")


async def test_the_role_cannot_take_the_channel_of_the_default_campaign(party):
    await party.give_role(party.cy, "Storytellers")
    await party.gm("/campaign founders", role=party.guild.roles["Storytellers"])
    assert "is played here" in await party.cy.refused("/campaign create name:Mine")


async def test_a_pitch_leaves_the_premise_as_it_is(party):
    await party.gm("/story agreement premise:A coil before winter.")
    card = await party.gm("/campaign recruit pitch:Two posts a week.")
    assert "Two posts a week.\n\nA coil before winter." in card.public
    assert "A coil before winter" in await party.cy("/play")
