"""Uploads that would play, but cannot be what their writer meant."""

import pytest

from bot.rules.registry import game_from
from tests.game_files.examples import FERRY, FROM_FILES, as_file, edited, found, scoring

NAMED = "difficulties = { Easy = 0, Hard = 2 }"
BACKWARDS = scoring("d100 - skill + difficulty", NAMED)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (BACKWARDS, "falls as the skill rises"),
        (scoring("(skill)d6kl1"), "falls as the skill rises"),
        (scoring("2d6 + skill + difficulty"), "rises with the difficulty"),
        (scoring("(skill + difficulty)d6t5", NAMED), "rises with the difficulty"),
        (edited(FERRY, "from = 13", "from = 80"), "no score is above 31"),
        (edited(scoring("(skill)d6kh1"), "from = 1", "from = 0"), "no score is below 0"),
        (FERRY.source + '[advance]\nroll = "1d6 - 10"', "never above -4"),
    ],
)
async def test_it_is_refused_with_an_example(game, text, said):
    seen = await game.gm.refused(found(game, text))
    assert said in seen
    assert "For example" in seen


@pytest.mark.parametrize(
    "text",
    [
        *(rules.source for rules in FROM_FILES.values()),
        scoring("(skill)d6kh1"),
        scoring("(skill)d10t8 - difficulty"),
        scoring("d6 + skill / 10"),
        scoring("(skill + 1)d6kh1 * 2 - (difficulty)d8kh1", NAMED),
    ],
    ids=lambda text: "",
)
async def test_a_sound_file_starts_a_campaign(game, text):
    assert game_from(text).title in (await found(game, text)).public


async def test_a_stored_file_still_opens_and_can_be_mended(game, monkeypatch):
    with monkeypatch.context() as unchecked:
        unchecked.setattr(type(FERRY), "require_sensible", lambda _: None)
        await found(game, BACKWARDS)
    game_from.cache_clear()
    await game.restart()
    await game.ana("/character create name:Wren skills:Aim 2")
    assert "− Aim 2" in (await game.ana("/check skill:Aim")).public
    seen = await game.gm(
        "/campaign rules", file=as_file(scoring("skill - d100 - difficulty", NAMED))
    )
    assert "The formula changes from d100 - skill + difficulty to skill - d100" in seen
    assert "results change" not in seen


async def test_the_preview_says_which_rules_differ(ferry):
    swaps = "from = 13", "from = 14", "Flood = 3", "Flood = 4", "2d8 + skill", "2d8+skill"
    seen = await ferry.gm("/campaign rules", file=as_file(edited(FERRY, *swaps)))
    assert "The results change.\nThe difficulties change." in seen
    assert "formula" not in seen
