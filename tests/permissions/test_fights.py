"""A foe's numbers reach no player, and a fight's controls do nobody else's work."""

import re
from itertools import product

import pytest

from bot.game.fights import routes as fight_routes
from bot.ui.actions import ACTIONS
from bot.ui.incoming.rate_limit import RateLimiter
from tests.harness import fights, stored
from tests.permissions.test_walk import ANSWERS

FOES = {
    "bad-apple": "/character create name:Ogre npc:True skills:fighting 17"
    " stats:health 173, effort 191",
    "adventurer": "/character create name:Ogre skills:Blade 7 stats:Str 19 Dex 17 End 19 npc:True",
    "bricks": "/minifig monster name:Ogre cr:17 blocks:19",
}
SECRETS = re.compile(
    r"Fighting 17|/173|/191|Health 1[67]\d|Effort 1[89]\d|Blade 7|/1[79]|End 19|CR \+?17|Blocks 1\d"
    r"|Hushplate|Slowed −3|− Slowed"
)
READERS = (
    *("/log", "/log search:Ogre", "/log character:Ogre", "/recap", "/party", "/waiting", "/play"),
    *("/luck", "/sheet character:Ogre", "/item list character:Ogre", "/fight show", "/xp"),
    *(f"/campaign export format:{form}" for form in ("html", "markdown", "csv")),
)


@pytest.fixture(params=fights.PARTY)
async def fight(request, game, monkeypatch):
    """In the second round, with blows dealt both ways."""
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)
    await fights.arm(game, ruleset := request.param)
    await game.gm(FOES[ruleset])
    if ruleset != "bricks":
        await game.gm("/item add name:Hushplate armour:3 character:Ogre")
    hero, other, _ = fights.PARTY[ruleset]
    game.shown = [await game.gm(f"/fight start foes:Ogre, Raider who:{hero}, {other}")]
    for player, line in (
        (game.gm, "/condition add who:Ogre name:Slowed modifier:-3"),
        (game.ana, "/orders fight:defend"),
        (game.ana, "/fight attack target:Ogre modifier:10"),
        (game.bo, "/turn next"),
        (game.gm, f"/fight attack target:{hero} character:Ogre modifier:-10"),
        (game.gm, f"/fight attack target:{other} character:Raider modifier:4"),
    ):
        game.shown.append(await player(line))
    return game


async def test_a_foes_numbers_reach_no_player(fight):
    texts = [seen.public for seen in fight.shown]
    for line in READERS:
        seen = await fight.ana(line)
        texts += [
            seen.text,
            *(each.decode(errors="ignore") for each in (await seen.files()).values()),
        ]
    for option in ("/fight attack target:", "/condition remove who:Ogre name:", "/undo entry:"):
        texts += await fight.ana.suggestions(option)
    texts.append((await fight.gm("/undo")).public)
    assert "Ogre" in texts[-2] + texts[3]
    assert [found for text in texts for found in SECRETS.findall(text)] == []
    assert SECRETS.search((await fight.gm.press("GM's screen")).private)


async def test_an_onlooker_can_change_nothing(fight):
    cy, state, routes = fight.cy, fights.fight(fight), fight.bot.gate.controls
    ids = [each["character"] for each in fights.documents(fight, "fighter")]
    last = len(fight.journal())
    values = {
        "call": [state["called_by"]],
        "fight": [state["number"]],
        **dict.fromkeys(
            ("character", "query", "attacker", "target"), (*ids[1:3], 0, fight_routes.ALL)
        ),
        **dict.fromkeys(("number", "entry"), (state["number"], *range(last - 2, last + 1))),
    }
    tries = [
        ":".join(map(str, (action, 1, *args)))
        for action, handler in routes.items()
        if action.startswith(("fight-", "strike-"))
        for args in product(
            *(values.get(name, [1]) for name in (each.name for each in handler.parameters))
        )
    ]
    keys = [
        state["number"],
        state["called_by"],
        *(f"{state['called_by']}.{i}.{ids[0]}" for i in ids),
    ]
    for name, key in product((name for name in ACTIONS if name.startswith("fight-")), keys):
        tries += [f"act:1:{name}:{key}", f"act-ask:1:{name}:{key}"]
    tries += [
        f"page:1:screen:0:{name}:{key}" for name in ("attack", "move", "fight-gm") for key in keys
    ]
    before = stored.everything(fight.file)
    for custom_id in tries:
        seen = await cy.use_control(custom_id, "1", **ANSWERS)
        assert (seen.public, seen.result.modal) == ("", None), custom_id
        assert not SECRETS.search(seen.text), custom_id
        assert stored.everything(fight.file) == before, custom_id
        fight.dismiss_private_cards()
