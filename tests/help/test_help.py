import re

from bot.demo.simulation import controls_of
from bot.rules.registry import RULESETS
from cogs.help.pages import HELP, HostLinks


async def test_help_opens_with_three_lines_and_turns_to_every_page(game):
    start = await game.cy("/help")
    lines = start.messages[0].embeds[0].description.splitlines()
    assert len(lines) == 3
    assert "/play" in lines[-1]
    assert "[Play]" in start.private
    assert game.journal() == []
    titles = [label for label, _, value in controls_of(start.messages[0]) if value]
    assert len(titles) > len(HELP)
    for title in titles[1:]:
        assert (await game.cy.press(title)).private.startswith(title)
    assert (await game.cy.press("Share")).public.startswith(titles[-1])


async def test_rules_by_topic_or_by_game(game):
    assert "Magnificent Success (+10 or more)" in await game.cy("/rules topic:CHECK")
    assert "Adventurer: start" in await game.cy("/rules topic:adventurer")
    assert "Try start, setting" in await game.cy.refused("/rules topic:warp")
    assert await game.cy.suggestions("/rules topic:exp") == ["experience"]


async def test_the_first_pages_examples_can_be_typed_as_they_stand(game):
    play, create, check, *_ = re.findall(r"`(/[^`]+)`", RULESETS["bad-apple"].topics["start"])
    assert play == "/play"
    await game.cy(create)
    await game.cy.press("Save")
    await game.cy.press("Save with no skills")
    assert "difficulty 20" in (await game.cy(check)).public


async def test_every_example_on_the_dice_page_rolls(party):
    examples = re.findall(r"`(?:/roll dice:)?([^`/:]+)`", HELP["dice"][1].split("\n\n")[1])
    rolls = [example for example in examples if re.search(r"d[\d%F]|flux", example)]
    assert len(rolls) > 10
    for example in rolls:
        assert (await party.ana("/roll", dice=example)).public, example


async def test_a_term_finds_the_page_that_explains_it(game):
    assert "Bad Apple: experience" in await game.cy("/rules topic:xp")
    assert "no rules topic" in await game.cy.refused("/rules topic:zebra")


async def test_help_shows_the_hosts_links_when_there_are_any(game):
    assert "Privacy policy" not in await game.cy("/help")
    game.bot.host_links = HostLinks("https://example.org/privacy", "host@example.org")
    for line in ("/help", "/help topic:data"):
        seen = await game.cy(line)
        assert "Privacy policy: <https://example.org/privacy>" in seen.private
        assert "Report a problem: host@example.org" in seen.private
