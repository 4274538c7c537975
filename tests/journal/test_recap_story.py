"""The premise and the milestones with which /recap tells the story."""

import re
import shutil
from pathlib import Path

import pytest

from bot.common.durations import DAY, HOUR
from bot.demo.simulation import controls_of
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.journal import recap
from bot.game.prep import places
from bot.ui.incoming.rate_limit import RateLimiter
from tests.harness.mishaps import closed_channel

PORTS = ("Marrow's Drift", "Verdance", "Saint Orrin", "Halcyon Yards")
FILLER = "The dockmaster looks you over, and names a price that makes the captain wince. "


@pytest.fixture(autouse=True)
def _no_rate_limit(monkeypatch):
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)


def in_order(seen, *parts):
    found = [seen.text.index(part) for part in parts]
    return found == sorted(found)


async def as_gm(game, use_case):
    """Run something that no command does, as the GM's /story summary."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.game.story.summary.write", use_case)
        await game.gm("/story summary text:Unused")


@pytest.fixture
async def voyage(game):
    """ana, who plays Nadia, is away for 23 days."""
    await game.gm("/campaign create name:The Merry Dolphin starter:true")
    for player, name in ((game.ana, "Nadia"), (game.bo, "Tomas")):
        await player("/play")
        await player.press(name)
    await game.follow()
    await game.gm("/chapter start title:Waking the Dolphin")
    await game.ana.post("I strap in.")
    await game.gm("/chapter bonus who:Nadia points:9")
    for port in PORTS:
        await game.pass_time(5 * DAY)
        game.dice.load(3, 4)
        await game.gm(f"/travel to:{port}")
        await game.gm.press("Arrive")
        await game.gm("/clock tick name:Fuel amount:3")
        if port == "Verdance":
            await game.gm("/fight start foes:Boss Tarrow")
            await game.gm("/fight end")
            await game.gm("/note edit title:The long way round gm_only:False")
        for _ in range(3):
            await game.gm.post(FILLER)
            await game.bo.post(f"I look at Nadia. {FILLER}")
            game.dice.load(6, 6)
            await game.bo("/check engineering diff:5")
    await game.gm("/chapter end")
    await game.pass_time(3 * DAY)
    return game


VOYAGE = (
    "Travelled to Marrow's Drift, Verdance, Saint Orrin and Halcyon Yards",
    "Fought Boss Tarrow",
    "Handed out: “The long way round”",
    "Chapter 1: Waking the Dolphin ended in success",
)


async def test_after_23_days_the_milestones_lead_and_the_advance_is_offered(voyage):
    seen = await voyage.ana("/recap")
    assert in_order(seen, *VOYAGE, "Nadia Okoro may advance", "I look at Nadia", "🎲")
    assert len(seen.text) < 1400
    assert not any(part in seen for part in ("Brelon II digs", "🔒", "Session 1"))
    assert re.search(r"\]\(https://discord.com/channels/[\d/]+\) Travelled", seen.markdown)
    assert "Fought Boss Tarrow" in await voyage.ana.press("Everything")
    assert "Nadia" in await voyage.ana.press("Advance", on=seen)
    assert "may advance" not in (await voyage.ana.press("Share", on=seen)).public


async def test_a_newcomer_hears_the_mission_and_milestones_from_beyond_what_is_read(
    voyage, monkeypatch
):
    monkeypatch.setattr(recap, "MAX_READ", 5)
    await voyage.gm("/story agreement premise:none")
    seen = await voyage.cy("/recap")
    assert in_order(
        seen, "picked you to fetch help", "Nadia Okoro and Tomas Reed joined", "began", *VOYAGE
    )
    assert len(seen.text) < 1500
    assert "The mission from Brelon II" in await voyage.cy.press("The rest, in Notes")


async def test_one_who_said_hello_yesterday_is_still_a_newcomer(voyage):
    await voyage.cy("/character create name:Kit skills:science 2")
    await voyage.gm("/campaign seat", player=voyage.cy.member)
    await voyage.cy.post("Hello.")
    await voyage.pass_time(DAY)
    await voyage.bo("/roll dice:d6")
    assert "sent to fetch help" in await voyage.cy("/recap")


async def test_looking_in_does_not_make_up_for_an_absence_but_playing_on_does(voyage):
    for _ in range(2):
        await voyage.ana.post("Back soon.")
        await voyage.pass_time(7 * HOUR)
        await voyage.bo("/roll dice:d6")
    assert in_order(await voyage.ana("/recap"), *VOYAGE)
    await voyage.gm.post("Old news.")
    await voyage.ana.post("I am back.")
    await voyage.pass_time(DAY)
    await voyage.gm.post("Fresh news.")
    seen = await voyage.ana("/recap")
    assert [part in seen for part in ("Travelled", "Old news", "Fresh")] == [False, False, True]


async def test_a_chance_that_passed_is_told_only_to_one_who_could_have_used_it(voyage):
    await voyage.gm("/session start")
    await voyage.gm("/adjust stat:skill points amount:-2 character:Tomas")
    await voyage.gm("/session end")
    await voyage.gm.press("End it anyway")
    seen = await voyage.ana("/recap")
    assert "A chance to advance passed unused for Nadia Okoro" in seen
    assert "[Advance]" not in seen
    assert "advance" not in await voyage.bo("/recap")


async def test_the_premise_leads_for_a_newcomer_and_is_a_line_for_others(voyage):
    await voyage.gm(f"/story agreement premise:Mend the coil. {FILLER * 4} By winter. {FILLER * 9}")
    seen = await voyage.cy("/recap")
    assert in_order(seen, "Mend the coil", "By winter", "Travelled", "[Whole premise]")
    assert "Brelon II digs" not in seen
    seen = await voyage.ana("/recap")
    assert ("Mend the coil" in seen, "By winter" in seen) == (True, False)
    await voyage.gm("/story summary text:Docked.")
    assert "Mend the coil" not in await voyage.ana("/recap")


async def test_journeys_are_told_by_who_made_them_and_setting_out_until_they_arrive(party):
    async def travel(table, *_):
        await places.add(table, "St. Orrin")
        for text in (
            "The party sets out for St. Orrin",
            "The party reaches St. Orrin. 3 days from Quay",
            "Mara and Jun reach Quay. It is day 9",
            "Mara is at Pass",
            "The party sets out for Quay. A storm",
        ):
            report = record_and_report(table, EntryKind.TRAVEL, text)
        return report

    await as_gm(party, travel)
    seen = await party.cy("/recap")
    lines = ("Travelled to St. Orrin\n", "Mara and Jun travelled to Quay\n")
    assert in_order(seen, *lines, "Mara travelled to Pass\n", "Set out for Quay\n")
    assert "Set out for St" not in seen


async def test_votes_deaths_and_comings_are_told_and_what_was_undone_is_not(followed):
    await followed.ana.post("I sleep.")
    await followed.pass_time(DAY)
    await followed.gm("/prompt who:Jun choices:North; South")
    await followed.bo.press("South")
    await followed.cy("/character create name:Kit skills:science 2")
    await followed.gm("/campaign seat", player=followed.cy.member)
    await followed.gm("/character retire character:Jun fate:dead")
    await followed.cy("/character retire")
    await followed.gm("/epic start title:A mistake")
    await followed.gm("/undo")
    seen = await followed.ana("/recap")
    assert in_order(seen, "Voted for “South”", "Kit joined", "Jun died", "Kit left")
    assert "mistake" not in seen


async def test_a_removal_and_a_split_party_are_told(followed):
    await followed.ana.post("I sleep.")
    await followed.pass_time(DAY)
    await followed.gm("/scene text:The roof. who:Jun thread:public")
    await followed.gm("/scene close:True text:He saw lights.")
    await followed.gm("/campaign remove", player=followed.bo.member)
    assert in_order(await followed.ana("/recap"), "Jun is back. He saw lights", "Jun left")


async def test_a_fight_that_began_before_the_stretch_names_its_foes_and_its_dead(game):
    await game.gm("/campaign create name:Ours ruleset:adventurer")
    await game.ana("/character create name:Mara skills:melee 1")
    await game.bo("/character create name:Jun skills:melee 1")
    await game.gm("/character create name:Dr. Voss npc:True")
    await game.gm("/fight start foes:3 Dr. Voss")
    await game.ana("/roll dice:d6")
    await game.pass_time(DAY)
    await game.gm("/say text:The roof falls. [[Jun takes 90 damage]]")
    await game.gm("/fight end")
    await game.bo("/roll dice:d6")
    assert in_order(await game.ana("/recap"), "Jun died", "Fought Dr. Voss × 3")


async def test_milestones_keep_secrets_and_a_handout_is_told_to_its_reader(followed):
    vault = closed_channel(followed, followed.gm, followed.ana)
    await followed.gm.at(vault)("/scene text:The traitor's den")
    await followed.gm("/scene text:A door. ||A mimic.||")
    await followed.gm("/scene text:A hall")
    await followed.gm("/note add title:Letter text:Burn this who:Mara")
    await followed.gm("/note add title:Plot text:Doom gm_only:True who:Mara")
    await followed.gm("/character create name:Ogre npc:True")
    await followed.gm("/character retire character:Ogre fate:dead")
    others, own = await followed.bo("/recap"), await followed.ana("/recap")
    assert "Scene: A door. (spoiler)" in others
    assert "Handed out: “Letter”\n" in own
    shared = (await followed.ana.press("Share")).public
    for secret in ("traitor", "mimic", "Letter", "Plot", "Ogre"):
        assert secret not in others.text + shared
    assert "Plot" not in own


async def test_many_chapters_are_cut_to_the_latest_and_a_death_stays(party):
    await party.gm("/character retire character:Jun fate:dead")
    for number in range(9):
        await party.gm(f"/chapter start title:Part {number}")
        await party.gm("/chapter end success:False")
    seen = await party.cy("/recap")
    assert in_order(seen, "Jun died", "Part 6 ended in failure", "Part 8 ended in failure")
    assert not any(part in seen for part in ("Part 5", "began"))


async def test_a_busy_screen_has_nine_controls(voyage):
    await voyage.gm(f"/story summary text:{FILLER * 9}")
    await voyage.gm(f"/scene text:{FILLER * 9}")
    await voyage.gm("/prompt choices:North; South; East; West; Up")
    seen = await voyage.ana("/recap")
    (message,) = seen.messages
    assert len(list(controls_of(message))) <= 9
    assert all(label in seen for label in ("[Advance]", "that you owe]", "[Whole scene]"))


@pytest.mark.parametrize(
    ("version", "told"),
    [
        ("v1", ["Epic 1: E began"]),
        ("v2", ["Travelled to Pass\n", "Fought Guard 1\n", "Dummy died"]),
    ],
)
async def test_the_journal_of_an_older_release_is_told_too(game, version, told):
    await game.env.advance_time(1)  # or new interactions would have the ids of the stored ones
    saved = Path(__file__).parents[1] / "compatibility" / version / "bad-apple.db"
    shutil.copyfile(saved, game.file)
    seen = await game.player("dee")("/recap")
    assert in_order(seen, *told)
