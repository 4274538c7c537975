"""A roll belongs to the words that it was written in: their place, and their spoiler."""

import re

import pytest

from bot.ui.card import COLOURS, Tone
from tests.harness.posts import ProxyBot, markdown_story

PICKING = "I smile. ||I pick his pocket [[check science diff:12 reason:purse]]||"


def uncovered(markdown):
    return re.sub(r"(?s)\|\|.+?\|\|", "", markdown).lower()


@pytest.mark.parametrize("how", ["post", "say"])
async def test_a_roll_under_a_spoiler_is_covered_wherever_it_is_shown(followed, how):
    followed.dice.load(6, 6)
    seen = await (
        followed.ana.post(PICKING) if how == "post" else followed.ana("/say", text=PICKING)
    )
    assert "Success" in seen
    assert {e.colour.value for m in seen.messages for e in m.embeds} == {COLOURS[Tone.PLAIN]}
    shown = [seen.markdown, await markdown_story(followed)]
    shown += [(await followed.bo(line)).markdown for line in ("/recap", "/log")]
    (page,) = (await (await followed.bo("/campaign export format:html")).files()).values()
    body = page.decode().partition("<body")[2]
    shown.append(re.sub(r'(?s)<span class="spoiler".*?</p>', "", body))
    shown.append((await followed.gm("/undo entry:4")).markdown)
    for text in map(uncovered, shown):
        assert [word for word in ("success", "purse", "pocket") if word in text] == [], text


@pytest.mark.parametrize("text", ["||@Arbiter 1d20||", "||/roll 1d20||", "||[[1d20]]|| [[1d4]]"])
async def test_so_is_one_that_is_asked_for_in_another_way(followed, text):
    seen = await followed.ana.post(text)
    assert ("1d20" in seen, "1d20" in uncovered(seen.markdown)) == (True, False)


async def test_a_requests_card_does_not_uncover_its_answer(followed):
    asked = await followed.gm("/request skill:science diff:5")
    await followed.ana.post("||[[check science]]||")
    assert "Mara Rolled under a spoiler" in asked.now(followed)


async def test_a_roll_outside_the_spoiler_is_shown(followed):
    assert "1d20" in uncovered((await followed.ana.post("||Hm.|| [[1d20]] ||Hm.||")).markdown)


@pytest.mark.parametrize(
    ("text", "edited", "told"),
    [
        ("> Go [[1d4]]\nI go [[1d6]]", None, "Go [[1d4]] I go 🎲 1d6"),
        ("> Go [[1d6]]\nI go [[1d6]]", None, "Go [[1d6]] I go 🎲 1d6"),
        ("((luck [[1d4]])) I go [[1d6]]", None, "I go 🎲 1d6"),
        ("I go [[1d6]]", "First [[1d4]] I go [[1d6]]", "First [[1d4]] I go 🎲 1d6"),
        ("I go [[1d4]] and run [[1d6]]", "I go and run [[1d6]]", "I go and run 🎲 1d6"),
        ("I go [[1d6]]", "Then [[1d6]]. I go [[1d6]]", "Then [[1d6]]. I go 🎲 1d6"),
    ],
)
async def test_each_mark_is_on_its_own_roll(followed, text, edited, told):
    posted = await followed.ana.post(text)
    if edited:
        await followed.ana.edit(posted, edited)
    assert told in await markdown_story(followed)


async def test_a_roll_goes_with_the_repost_that_has_it(followed):
    reposts = ("Mara", "I wait."), ("Her dog", "Woof [[1d6]]")
    await ProxyBot(followed).relay(followed.ana, "m: I wait.\nd: Woof [[1d6]]", *reposts)
    assert "I wait. **Her dog:** Woof 🎲 1d6 >" in await markdown_story(followed)


async def test_a_claim_does_not_uncover_its_check(followed):
    await followed.ana.post("||[[check science diff:20 reason:Pocket]]||")
    assert re.search(r"\|\|[^|]*Pocket[^|]*\|\|", (await followed.ana("/trial")).markdown)
