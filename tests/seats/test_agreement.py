from tests.harness import stored
from tests.harness.panel import Thumb

KIT = "/character create name:Kit skills:science 8"


async def agree(game):
    await game.gm("/story agreement premise:You are space truckers.")
    await game.ana("/story agreement line:Spiders veil:Torture")


async def test_every_way_of_joining_shows_it(begun):
    await agree(begun)
    for seen in (await begun.cy("/play"), await begun.cy("/check science"), await begun.cy(KIT)):
        for words in ("space truckers", "48 hours", "Spiders", "Torture"):
            assert words in seen.private
    assert "I roll for you" in await begun.cy("/play")


async def test_a_line_names_nobody_in_the_channel_or_the_file(begun):
    documents, journal = stored.documents(begun.file), begun.journal()
    added = await begun.ana("/story agreement line:Spiders")
    assert "Spiders" in added.public
    assert "ana" not in added.public
    assert added.pinged == {"gm"}
    assert all(m.interaction_metadata is None for m in added.messages if not m.flags.ephemeral)
    assert begun.journal() == journal
    changed = {r: d for r, d in stored.documents(begun.file).items() if documents.get(r) != d}
    assert changed.keys() == {"limits/", "bookkeeping/"}
    assert changed["limits/"] == {"lines": ["Spiders"], "veils": []}
    assert "a line already" in await begun.bo.refused("/story agreement line:spiders")


async def test_it_is_added_to_from_the_panel_and_only_a_gm_strikes_one_out(begun):
    ana = Thumb(begun.ana)
    await ana.play()
    await ana.press("Agreement")
    await ana.fill("Add a line or veil", veil="Torture")
    assert "Strike" not in str((await begun.bo("/story agreement")).messages[0].components)
    await begun.gm("/story agreement")
    assert "No longer a veil: Torture" in (await begun.gm.press("Torture")).public
    assert "Torture" not in await begun.bo("/story agreement")


async def test_only_a_gm_writes_the_premise_and_undo_takes_it_back(begun):
    assert "Only a GM" in await begun.ana.refused("/story agreement premise:Mine")
    await begun.gm("/story agreement premise:Space truckers.")
    await begun.gm("/undo")
    assert "truckers" not in await begun.ana("/story agreement")


async def test_a_late_joiner_is_told_the_mission_the_place_and_what_to_do(game):
    await game.gm("/campaign create name:Dolphin starter:true")
    await game.gm("/session start")
    await game.gm("/travel to:Marrow's Drift")
    await game.gm.press("Arrive")
    first = await game.cy("/play")
    for words in ("sent to fetch help", "📍 Marrow's Drift", "Build a character", "goes to a GM"):
        assert words in first.private
