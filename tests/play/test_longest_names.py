"""Every screen is drawn and every form opened, with each name as long as it may be."""

from collections import Counter

import pytest

from bot.common.model import MAX_NAME
from bot.demo.simulation import controls_of
from bot.ui.actions import ACTIONS
from bot.ui.incoming.rate_limit import RateLimiter
from tests.harness import fights
from tests.play.test_every_control import purpose
from tests.prep.samples import TEA_ROAD, upload

_LOOKING = ("page", "anew", "look", "screen-pick", "front-pick", "prep-pick", "act-ask")


def longest(name):
    return f"{name} ".ljust(MAX_NAME, "w")


def only_looks(custom_id):
    action, _, name = [*custom_id.split(":"), ""][:3]
    is_form = action == "act-pick" and ACTIONS[name].ask
    return action in _LOOKING or is_form or name == "market-haggle"


async def set_scene(game, ruleset):
    await fights.arm(game, ruleset)
    hero, pack = fights.PARTY[ruleset][0], TEA_ROAD.replace("Tea = ", '"Tea" = ')
    for name in ("Quay", "Pass", "Tea", "The order", "Hush trail", "Hush snow"):
        pack = pack.replace(f'"{name}"', f'"{longest(name)}"')
    lines = [
        f"/item add name:{longest('Lamp')} character:{hero}",
        f"/condition add who:{hero} name:{longest('Dazed')} modifier:-1",
        f"/macro save name:{longest('Luck')} dice:2d6 shared:true",
        f"/character edit character:{hero} name:{longest(hero)}",
        f"/character edit character:Raider name:{longest('Raider')}",
        "/fight start foes:Raider",
    ]
    if ruleset == "adventurer":
        lines.insert(0, f"/character edit character:{hero} skills:{longest('Lore')} 3, Broker 1")
    assert "Pack loaded" in await game.gm("/campaign pack npcs:false", file=upload(pack))
    for line in lines:
        entries = len(game.journal())
        seen = await game.gm(line)
        assert len(game.journal()) > entries, seen


@pytest.mark.parametrize("ruleset", fights.PARTY)
async def test_no_id_passes_discords_limit(game, ruleset, monkeypatch):
    """The harness holds all that is sent to Discord's limits."""
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)
    await set_scene(game, ruleset)
    forms = set()
    for player in (game.gm, game.ana):
        found, tried, uses = set(), set(), Counter()
        seen = [await player(line) for line in ("/play", "/travel", "/market show", "/clock list")]
        while True:
            found |= {c[1:] for each in seen for m in each.messages for c in controls_of(m)}
            left = [c for c in found - tried if only_looks(c[0]) and uses[_kind(c[0])] < 3]
            if not left:
                break
            custom_id, value = control = max(left, key=lambda c: (len(f"{c}"), f"{c}"))
            tried.add(control)
            uses[_kind(custom_id)] += 1
            game.dismiss_private_cards()
            seen = [await player.use_control(custom_id, value or "")]
            forms |= {purpose(custom_id)} if seen[0].result.modal else set()
    assert forms >= {"place-edit", "ware", "ware-details", "route", "market-buy", "item-give"}


def _kind(custom_id):
    return custom_id.partition(":")[0], purpose(custom_id), *custom_id.split(":")[2:3]
