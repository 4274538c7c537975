"""A front or a sheet has at most nine controls: what is owed first and the rest under More."""

import pytest

from bot.rules.registry import RULESETS
from bot.ui.incoming.rate_limit import RateLimiter
from tests.characters.test_sheets import all_pages
from tests.harness import fights
from tests.harness.panel import Thumb, controls_in
from tests.harness.scenes import CREATE, set_scene
from tests.prep.samples import TEA_ROAD, upload


@pytest.fixture(autouse=True)
def unlimited(monkeypatch):
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)


async def look_everywhere(game, players, names):
    for player in players:
        assert controls_in(await player("/play")) <= 9
    for name in names:
        gm = Thumb(game.gm)
        await gm.play()
        assert controls_in(await gm.press(name)) <= 9
        assert "GM's screen" in gm.labels
        assert controls_in(await game.gm(f"/sheet character:{name}")) <= 9


async def happen(game, player, line, **options):
    entries = len(game.journal())
    seen = await player(line, **options)
    assert len(game.journal()) > entries, seen


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_with_everything_open_at_once(game, ruleset):
    await set_scene(game, ruleset)
    players, names = (game.gm, game.bo, game.ana), ("Victim", "Guard")
    await look_everywhere(game, players, names)
    await happen(game, game.gm, "/campaign pack npcs:false", file=upload(TEA_ROAD))
    await happen(game, game.gm, CREATE[ruleset].format("Kit"))
    await happen(game, game.bo, CREATE[ruleset].format("Spare"))
    await happen(game, game.bo, "/orders away:2 days")
    await happen(game, game.gm, f"/character edit character:Victim backstory:{'Long ago. ' * 190}")
    await look_everywhere(game, players, (*names, "Kit"))
    pages = await all_pages(game.bo, "/sheet character:Victim")
    assert len(pages) > 1
    assert max(map(controls_in, pages)) <= 9
    await happen(game, game.gm, "/campaign archive")
    await look_everywhere(game, players, names)


@pytest.mark.parametrize("ruleset", fights.PARTY)
async def test_in_a_fight(game, ruleset):
    await fights.arm(game, ruleset)
    await happen(game, game.gm, "/campaign pack npcs:false", file=upload(TEA_ROAD))
    await happen(game, game.gm, "/fight start foes:Raider")
    await look_everywhere(game, (game.gm, game.ana, game.bo), (*fights.PARTY[ruleset], "Raider"))
    assert "[Fight]" in await game.gm("/play")
    assert "[Raider]" in await game.gm("/play")


async def test_a_player_who_owes_much_keeps_the_main_moves_in_one_press(party):
    await party.ana("/check science effort:9")
    await party.ana("/oppose skill:science effort:4 against:Jun")
    for skill in ("science", "fighting", "medicine", "crafts", "engineering"):
        await party.gm(f"/request skill:{skill} diff:20")
    ana = Thumb(party.ana)
    assert controls_in(await ana.play()) == 9
    assert ana.labels[3:] == ["See all that is owed", "Roll", "Post", "Rest", "Train", "More"]
    assert {"Withdraw (#4)", "Items", "Sheet", "Catch up"} <= set(await ana.all_labels())


async def test_a_market_comes_forward_where_there_is_one(party):
    await party.gm("/campaign pack npcs:false", file=upload(TEA_ROAD))
    assert "[Market]" in await party.ana("/play")


async def test_what_is_done_under_more_leads_back_to_the_screen(party):
    await party.ana("/check science effort:9")
    ana = Thumb(party.ana)
    await ana.play()
    assert "Health" not in await ana.press("More")
    await party.restart()
    assert "Effort 41/50" in await ana.press("Back")
    assert "Away, so nobody waits for you" in await ana.fill("When I'm", away="Away for 2 days")
    assert "[When I'm away]" in await ana.play()


async def test_an_action_redraws_a_front_that_has_no_refresh_button(party):
    await party.ana("/check science effort:9")
    ana = Thumb(party.ana)
    assert "[Refresh]" not in await ana.play()
    assert "Effort 32/50" in (await ana.press("Again")).private


async def test_only_a_gm_sees_what_is_under_a_gms_more(party):
    assert "[More]" in await party.gm("/play")
    assert "Only a GM" in await party.ana.refused(party.ana.press_stale("More"))
