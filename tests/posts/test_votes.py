"""Prompts that need fewer answers, votes, and a post made into a prompt."""

import pytest

from bot.common.durations import DAY, HOUR
from tests.harness.posts import all_stored, markdown_story


@pytest.fixture
async def three(followed):
    await followed.cy("/character create name:Kit skills:science 2")
    return followed


async def test_a_prompt_can_need_one_or_most(three):
    await three.gm("/prompt need:one")
    await three.cy.press("Pass")
    assert (await three.ana.post("I knock.")).pinged == {"gm"}
    assert "The GM's move" in await three.gm("/waiting")
    await three.gm("/prompt need:most")
    assert not (await three.ana.post("Left.")).pinged
    second = await three.bo.post("Left.")
    assert second.pinged == {"gm"}
    await three.bo.delete(second)
    assert "Jun (bo), Kit (cy)" in await three.gm("/waiting")


async def test_a_majority_settles_a_vote_and_a_doubtful_post_casts_none(three):
    vote = await three.gm("/prompt choices:Tollgate; The Drift")
    await three.cy.post("Tollgate? I am not sure.")
    await three.ana.press("Tollgate")
    await three.ana.press("The Drift")
    assert "The Drift Mara" in vote.now(three)
    settled = await three.bo.post("[[vote drift]]")
    assert ("The vote goes to The Drift" in settled, settled.pinged) == (True, {"gm"})
    assert vote.buttons_now(three) == []
    await three.bo("/undo")
    assert "Tollgate" in vote.buttons_now(three)


async def test_a_post_votes_in_so_many_words(three):
    vote = await three.gm("/prompt choices:Tollgate, The Drift or Home")
    await three.ana.post("I vote for the Drift. It is closer.")
    await three.cy.post("Not the Drift.")
    await three.cy.post("Home. How I miss it.")
    assert "Kit to vote" in vote.now(three)
    assert "The vote goes to The Drift" in await three.bo.post("Drift!")


async def test_the_deadline_gives_it_to_the_most_votes(three):
    await three.gm.post("Where to? [[vote Tollgate; The Drift; Home]]")
    await three.ana.press("Home")
    assert "The vote goes to Home" in await three.pass_time(2 * DAY + HOUR)


async def test_a_tie_is_the_gms(three):
    vote = await three.gm("/prompt choices:Tollgate; The Drift; Home")
    await three.ana.press("Home")
    await three.bo.press("Tollgate")
    assert (await three.pass_time(2 * DAY + HOUR)).pinged == {"gm"}
    await three.ana.refused(three.ana.press("Choose Home"))
    listed = await three.gm("/waiting")
    assert ("Choose Home" in listed, "Choose The Drift" in listed) == (True, False)
    assert "Home it is" in await three.gm.press("Choose Home")
    assert "🏁 Home" in vote.now(three)


@pytest.mark.parametrize("choices", ["Tollgate", "Up; up", ";".join("abcdefghijk")])
async def test_bad_choices_are_refused(three, choices):
    await three.gm.refused(f"/prompt choices:{choices}")


async def test_a_gm_who_is_forgotten_leaves_no_choices(three):
    await three.gm("/prompt choices:Tollgate; The Drift")
    await three.gm("/forget-me")
    await three.gm.press("Erase it all")
    assert "Tollgate" not in all_stored(three)


async def test_a_post_becomes_a_prompt_without_being_printed_twice(three):
    post = await three.gm.post("Who has come to see you go?")
    await three.ana.post("My sister.")
    await three.ana.refused(three.ana.use_menu("Make it a prompt", post.result))
    prompt = await three.gm.use_menu("Make it a prompt", post.result)
    assert prompt.pinged == {"bo", "cy"}
    assert "✅ Mara posted" in prompt
    assert "Who has come" not in prompt
    assert (await markdown_story(three)).count("Who has come") == 1


@pytest.mark.parametrize(
    "words",
    ["I vote for the Drift because Home is far.", "I vote Drift, since we must", "Mara: Drift."],
)
async def test_a_vote_may_give_its_reason_or_open_with_its_speaker(three, words):
    await three.gm("/prompt choices:Home; The Drift")
    await three.ana.post(words)
    assert "The vote goes to The Drift" in await three.bo.post("Drift!")


async def test_a_pass_is_not_undone_without_the_count_that_followed(three):
    vote = await three.gm("/prompt choices:Home; The Drift")
    passed = await three.cy.press("Pass")
    await three.ana.press("Home")
    assert "tied" in await three.bo.press("The Drift")
    assert "built on it" in await three.gm(f"/undo entry:{passed.number}")
    await three.gm.press("Undo all 2")
    assert "Kit to vote" in vote.now(three)
    assert "The vote goes to Home" in await three.cy.post("Home")


async def test_a_result_says_so_once_its_vote_is_open_again(three):
    await three.gm("/prompt choices:Home; The Drift")
    await three.ana.press("Home")
    counted = await three.bo.press("Home")
    await three.gm(f"/undo entry:{three.journal()[-1]['number']}")
    assert "No longer" in counted.now(three)
