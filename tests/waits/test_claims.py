from bot.common.durations import DAY

STUDY = "/study skill:science insight:Boron soaks up neutrons"


async def test_a_claim_is_settled_by_a_gm_days_later_across_a_restart(party):
    await party.gm("/campaign gm")
    claim = await party.ana(STUDY)
    assert claim.pinged == {"gm"}
    assert "[0] [1] [2] [3] [4] [5]" in claim.public
    assert "already waiting" in await party.ana.refused(STUDY)
    await party.restart(downtime=5 * DAY)

    for player in (party.ana, party.bo, party.player("admin", manager=True)):
        assert "Only a GM" in await player.refused(player.press("5"))
    settled = await party.gm.press("3")
    assert "3 XP granted" in settled.public
    assert "[3]" not in settled
    assert not settled.pinged
    assert party.sheet("Mara")["xp"]["Science"] == 3


async def test_a_card_that_kept_its_buttons_pays_only_once(party):
    await party.ana(STUDY)
    party.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    await party.gm.press("3")
    await party.restart()
    assert "settled already" in await party.gm.refused(party.gm.press("5"))
    assert party.sheet("Mara")["xp"]["Science"] == 3


async def test_undoing_a_verdict_reopens_the_claim(party):
    await party.ana(STUDY)
    assert "Declined" in await party.gm.press("0")
    assert "Science" not in party.sheet("Mara")["xp"]
    assert "[5]" in await party.gm("/undo")
    await party.gm.press("2")
    assert party.sheet("Mara")["xp"]["Science"] == 2


async def test_a_player_withdraws_a_claim_with_undo(party):
    await party.ana("/check science diff:20")
    await party.ana("/trial")
    assert "This was undone" in await party.ana("/undo")
    assert "Asks for Science XP" in (await party.ana("/trial")).public


async def test_a_trial_shows_the_check_its_chance_and_recent_trials_in_that_skill(party):
    await party.ana("/check science diff:20 reason:the first assay")
    await party.ana.press("Claim as a trial")
    await party.gm.press("4")
    await party.gm("/award who:Mara skill:crafts xp:1 kind:trial reason:another skill")
    await party.gm("/award who:Jun skill:science xp:1 kind:trial reason:another character")

    party.dice.load(3, 4)
    await party.ana("/check science effort:7 diff:20")
    card = (await party.ana("/trial reason:The reactor hung on it")).public
    assert "“The reactor hung on it”" in card
    assert "Check #8 Ordinary Success. Science 8 + effort 7 + 2d6 (3, 4)" in card
    assert "83% (30 in 36)" in card
    assert "#5 +4 Science XP for a trial" in card
    assert "the first assay" in card
    assert "another" not in card


async def test_a_check_that_the_dice_did_not_decide_is_no_trial(party):
    assert "no check yet" in await party.ana.refused("/trial")
    for options, why in {
        "diff:15": "could not fail",
        "diff:26": "could not succeed",
        "": "had no difficulty",
    }.items():
        assert "trial" not in await party.ana(f"/check science {options}")
        assert why in await party.ana.refused("/trial")


async def test_a_check_is_claimed_once_and_by_its_own_player(party):
    await party.ana("/check science diff:20")
    assert "not your character" in await party.bo.refused(party.bo.press("Claim as a trial"))
    assert "not one of Jun's checks" in await party.bo.refused("/trial check:3")
    assert "not one of Mara's checks" in await party.ana.refused("/trial check:1")
    assert "no entry #99" in await party.ana.refused("/trial check:99")
    await party.ana("/trial check:3")
    await party.gm.press("1")
    assert "claimed already" in await party.ana.refused("/trial check:3")
    assert "claimed already" in (await party.ana.press("Claim as a trial")).private


async def test_an_undone_check_pays_nothing(party):
    await party.ana("/check science diff:20")
    await party.ana("/trial")
    await party.gm("/undo entry:3")
    assert "has been undone" in await party.gm.refused(party.gm.press("5"))
    assert "Declined" in await party.gm.press("0")


async def test_a_secret_check_must_be_revealed_first(party):
    await party.ana("/check science diff:20 secret:true")
    assert "Reveal it first" in await party.ana.refused("/trial")
    await party.ana.press("Reveal")
    assert "58% (21 in 36)" in await party.ana("/trial")
