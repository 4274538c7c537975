"""Export, import and export again gives the same campaign, whatever was played."""

import asyncio
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.game.archive import campaign_file, exporting
from bot.game.bad_apple import experience, xp_claims
from bot.game.campaigns import campaigns
from bot.game.campaigns.settings import Changes, change
from bot.game.characters import creation
from bot.game.core import claims
from bot.game.fights import turns
from bot.game.items import inventory
from bot.game.journal import undo
from bot.game.posts import prompts, speech, votes
from bot.game.posts.orders import DiceOptions
from bot.game.requests import opposed_checks, requests
from bot.game.rolls import checks, free_dice
from bot.game.story import days, notes, sessions
from bot.game.waits import breaks, standing_orders
from tests.harness.direct import ANA, BO, GM, Direct

texts = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=20)
players, numbers = st.sampled_from([ANA, BO]), st.integers(1, 15)
efforts, names = st.integers(1, 9), st.sampled_from(["Mara", "Jun", "party"])


def step(who, use_case, *args):
    fixed = (arg if isinstance(arg, st.SearchStrategy) else st.just(arg) for arg in (who, *args))
    return st.tuples(st.just(use_case), *fixed)


check = st.builds(
    checks.CheckOptions, skill=st.just("science"), diff=st.just("15"), secret=st.booleans()
)
asking = st.builds(
    requests.Asking,
    skill=st.just("science"),
    diff=st.just("15"),
    hidden=st.booleans(),
    who=st.sampled_from([None, "anyone"]),
)
prompting = st.builds(
    prompts.Prompting,
    need=st.sampled_from(["all", "most", "one"]),
    choices=st.none() | st.lists(texts, min_size=2, max_size=3).map("; ".join),
)
pacing = st.builds(Changes, rhythm=st.booleans(), absent=st.sampled_from(["ask", "play", "3"]))
opposing = st.builds(
    opposed_checks.Opposing, skill=st.just("science"), effort=efforts, against=names
)
steps = st.one_of(
    step(players, creation.create, texts, "crafts 3"),
    step(players, checks.check, check),
    step(players, xp_claims.study, "science", texts),
    step(GM, claims.settle, numbers, st.integers(0, 5)),
    step(GM, experience.award, names, "science", 3, "study", texts),
    step(players, free_dice.save_macro, texts, "2d6"),
    step(players, inventory.add, texts),
    step(players, inventory.pay, names, numbers),
    step(GM, notes.add, texts, texts, st.booleans()),
    step(GM, notes.set_scene, texts),
    step(players, speech.say, st.tuples(texts, st.just(DiceOptions("d66")))),
    step(players, standing_orders.give, efforts, "science 2h", "3 days"),
    step(players, standing_orders.give, st.just(0)),
    step(GM, prompts.ask, prompting),
    step(players, votes.vote, numbers, st.integers(0, 1)),
    step(GM, prompts.move_on, numbers),
    step(GM, breaks.call, st.sampled_from(["3 days", "off"])),
    step(GM, change, pacing),
    step(GM, requests.ask, asking),
    step(players, requests.answer, numbers, efforts),
    step(players, opposed_checks.challenge, opposing),
    step(GM, opposed_checks.force, numbers),
    step(GM, days.advance, numbers),
    step(GM, sessions.start_chapter, texts),
    step(GM, sessions.start_session),
    step(GM, sessions.end_chapter),
    step(GM, turns.start),
    step(GM, undo.undo, numbers),
)


async def exported(direct, caller):
    export = await direct.serve(caller, exporting.prepare, True)
    with closing(export.snapshot):
        return "".join(campaign_file.write(export)).encode()


async def round_trip(folder, script):
    async with Direct(folder) as direct:
        await direct.serve(GM, campaigns.create, "Dolphin", starter=True)
        await direct.play(ANA, creation.create, "Mara", "science 8")
        await direct.play(BO, creation.create, "Jun", "science 3")
        for use_case, who, *args in script:
            with suppress(Refusal):
                await (direct.serve if use_case is change else direct.play)(who, use_case, *args)
        first = await exported(direct, GM)
        abroad = direct.caller(GM, guild=2, channels=(20,))
        await direct.import_campaign(abroad, first)
        return first, await exported(direct, abroad)


@settings(max_examples=40)
@given(st.lists(steps, min_size=10, max_size=40))
def test_a_campaign_comes_back_byte_for_byte(script):
    with tempfile.TemporaryDirectory() as folder:
        first, second = asyncio.run(round_trip(Path(folder), script))
    assert first == second
