"""A fight's order, its card and its end. Bad Apple stands for every game."""

import discord
import pytest

from tests.harness import fights, stored

DAY = 24 * 3600
HIT, MISS, FLOOR = (3, 3, 5, 5), (1, 1, 6, 6), (6, 6, 1, 1)  # at effort 5, Fighting 7 against 3


async def hand_over(game):
    await game.ana("/turn next")
    return await game.bo("/turn next")


@pytest.mark.parametrize(
    "typed",
    [
        "Raider x2",
        "raider X 2",
        "2x Raider",
        "2 Raiders",
        "Raider ×2",
        "Raider*2",
        "Raider x1, Raider x1",
    ],
)
async def test_copies_are_counted_as_people_type_them(armed, typed):
    assert "against Raider 1 and Raider 2." in (await armed.gm(f"/fight start foes:{typed}")).public
    assert armed.sheet("Raider 2")["health"] == 12


async def test_a_bad_start_costs_nothing(armed):
    for typed, cause in (
        ("foes:Wolf x2", "make one first"),
        ("foes:Raider x0", "30 fighters"),
        ("foes:Raider x28", "30 fighters"),
        ("foes:Raider x99999999", "30 fighters"),
        ("foes:Mara x2", "is a player's"),
        ("foes:Raider who:Raider", "named twice"),
        ("foes:party", "Nobody in the party is free"),
        ("foes:Raider board:32x32", "has no board"),
        ("foes:,", "names nobody"),
    ):
        assert cause in await armed.gm.refused(f"/fight start {typed}"), typed
    assert "Only a GM" in await armed.ana.refused("/fight start foes:Jun")


async def test_an_attack_is_one_entry_and_one_undo_even_when_it_ends_the_turn(fight):
    await fight.bo("/turn next")
    before = stored.documents(fight.file)
    fight.dice.load(*FLOOR)
    seen = await fight.ana("/fight attack target:Raider 1 effort:9")
    assert "Mara hits Raider 1 for 12: badly hurt" in seen.public
    assert "· Knife 6 × 2 = 12, before any armour" in seen.public
    assert "Round 1: the foes' turn" in seen.public
    assert seen.pinged == {"gm"}
    assert (fight.sheet("Raider 1")["health"], fight.sheet("Raider 1")["effort"]) == (2, 45)
    assert "Only a GM" in await fight.ana.refused(fight.ana.press("GM's screen"))

    undone = await fights.undo_result(fight, "Mara hits")
    assert "Mara hits" not in fight.card.now(fight)
    assert "▶️ Mara · unhurt · to act" in undone.public
    after = stored.documents(fight.file)
    kinds = ("character/", "fight/", "fighter/")
    assert all(after[ref] == body for ref, body in before.items() if ref.startswith(kinds))


@pytest.mark.parametrize(
    ("dice", "title", "foe", "own"),
    [
        ((6, 5, 3, 2), "Mara hits", 2, 20),  # +10 doubles 6, less armour 2
        ((4, 3, 3, 3), "Mara hits", 5, 20),
        ((1, 1, 3, 3), "Mara hits", 8, 20),
        ((1, 1, 4, 3), "Mara grazes", 11, 20),
        ((1, 1, 6, 6), "Mara misses", 12, 20),
    ],
)
async def test_the_result_scales_the_damage(fight, dice, title, foe, own):
    fight.dice.load(*dice)
    assert title in (await fight.ana("/fight attack target:Raider 1")).public
    assert (fight.sheet("Raider 1")["health"], fight.sheet("Mara")["health"]) == (foe, own)


async def test_a_serious_failure_hurts_the_attacker(fight):
    fight.dice.load(*MISS)
    seen = await fight.ana("/fight attack target:Raider 1 effort:1 modifier:-5")
    assert "Mara is left open, and takes 2" in seen.private
    assert "Mara misses Raider 1, and takes 2: hurt" in seen.public
    assert fight.sheet("Mara")["health"] == 18


async def test_what_cannot_be_done_gets_a_private_reason_and_costs_nothing(fight):
    ana, bo, cy, gm = fight.ana, fight.bo, fight.cy, fight.gm
    await gm("/adjust stat:health amount:-99 character:Raider 2")
    await ana("/item add name:Axe damage:9")
    for player, line, cause in (
        (ana, "/fight attack target:Raider 2", "Raider 2 is down"),
        (ana, "/fight attack target:Mara", "cannot attack themselves"),
        (ana, "/fight attack target:Kit", "not in this fight"),
        (ana, "/fight attack target:Raider 1 weapon:Axe", "once a GM has approved it"),
        (ana, "/fight attack target:Raider 1 dice:boon", "no boons"),
        (ana, "/fight move to:3,3", "no board"),
        (ana, "/rest kind:sleep", "in a fight"),
        (ana, "/character retire", "in the middle of a fight"),
        (cy, "/fight attack target:Raider 1", "Kit is not"),
        (gm, "/fight attack target:Mara character:Raider 1", "not Raider 1's turn"),
        (gm, "/fight start foes:Raider", "has a fight already"),
    ):
        assert cause in await player.refused(line), line
    await ana("/fight attack target:Raider 1 effort:1")
    assert "turn is over for round 1" in await ana.refused("/fight attack target:Raider 1")
    assert "no character in this fight" in await cy.refused(cy.press("Attack"))
    stale = f"fight-attack:1:{fight.card.number}"
    await bo("/turn next")
    assert "That turn is over" in await bo.refused(bo.use_control(stale))


async def test_a_gm_allows_one_action_out_of_turn(fight):
    await fight.ana("/fight attack target:Raider 1 effort:1")
    assert (await fight.gm("/fight allow who:Mara")).pinged == {"ana"}
    assert "Raider 2" in (await fight.ana("/fight attack target:Raider 2 effort:1")).public
    assert "turn is over" in await fight.ana.refused("/fight attack target:Raider 2")


async def test_a_defence_is_a_wait_of_its_own_and_the_fight_goes_on(fight):
    await hand_over(fight)
    await fight.gm("/turn next character:Raider 2")
    seen = await fight.gm("/fight attack target:Mara effort:8")
    assert "Raider 1 attacks Mara with Knife" in seen.public
    assert "Round 2: the party's turn" in seen.public
    assert "8" not in "".join(entry["text"] for entry in fight.journal()[-2:])
    assert "must first defend" in await fight.ana.refused("/fight attack target:Raider 1")
    assert "Those buttons are for Mara" in await fight.bo.refused(fight.bo.press("4", on=seen))

    await fight.gm("/adjust stat:health amount:-99 character:Raider 1")  # the blow is on its way
    fight.dice.load(4, 4, 3, 3)
    rolled = await fight.ana.press("4", on=seen)
    assert "Mara is hurt: Health 20 → 14" in rolled.private
    assert "Raider 1 hits Mara for 6: hurt" in rolled.public
    assert "dealt with" in await fight.ana.refused(fight.ana.press_stale("4"))


async def test_standing_orders_defend_at_once_and_attack_at_the_deadline(fight):
    await fight.ana("/orders fight:attack effort:3")
    await fight.bo("/orders fight:defend")
    late = await fight.pass_time(3 * DAY)
    assert "-# Fighting 7 + effort 3" in late.public
    assert "Time is up, so Jun passed" in late.public
    assert "the foes' turn" in late.public
    sent = await fight.gm.submit(await fight.gm.press("GM: send them all"))
    assert "vs Fighting 7 + effort 3" in sent.public
    assert "vs Fighting 7 + effort 5" in sent.public
    assert fights.documents(fight, "strike") == []

    assert "Round 1: the foes' turn" in (await fight.gm.press("GM: undo", on=sent)).public
    assert fight.sheet("Jun")["effort"] == 50


async def test_a_missed_defence_spends_nothing_until_a_gm_who_decides_rolls_it(fight):
    await fight.gm("/campaign settings absent:ask")
    await hand_over(fight)
    await fight.gm.submit(await fight.gm.press("GM: send them all"), at="Mara")
    late = await fight.pass_time(3 * DAY)
    assert (late.pinged, late.public.count("Defend against Raider")) == ({"gm"}, 2)
    assert fight.sheet("Mara")["effort"] == 50
    assert "vs Fighting 7 + effort 5" in (await fight.gm.press("GM: roll for them")).public


async def test_the_absent_are_not_waited_for_but_never_fight_alone(armed):
    await armed.gm("/fight start foes:Jun who:Mara")
    await armed.ana("/orders fight:attack")
    await armed.bo("/orders fight:attack")
    assert "· On standing orders" in (await armed.ana("/orders away:yes")).public
    entries = len(armed.journal())
    left = await armed.bo("/orders away:yes")
    assert ("waits for a GM" in left.public, left.pinged) == (True, {"gm"})
    assert len(armed.journal()) == entries + 1


async def test_a_post_is_the_something_else(fight):
    await fight.follow()
    # Prose alone would take the turn at once, but a post with a roll that fails waits.
    post = await fight.ana.post("I kick the brazier over. [[2x]]")
    asked = await fight.ana.press("Something else")
    done = await fight.ana.submit(asked)
    assert str(post.result.id) in done.markdown
    assert ("Mara does something else" in done.public, done.pinged) == (True, set())
    asked = await fight.bo.press("Something else")
    assert "Write what Jun does" in await fight.bo.refused(fight.bo.submit(asked, text=" "))
    written = await fight.bo.submit(await fight.bo.press("Something else"), text="I run. [[1d6]]")
    assert "I run." in written.public
    assert "the foes' turn" in written.public


async def test_the_card_comes_down_and_stays_live(fight):
    seen = await fight.cy("/fight show")
    assert "This card has moved down." in seen
    edited = await fight.ana("/turn next")
    assert [m.id for m in edited.messages if "✅ **Mara**" in (m.embeds[0].description or "")] == [
        *seen.posted
    ]


async def test_each_channel_has_its_own_fight_and_the_campaigns_order_serves_elsewhere(armed):
    cellar = await armed.thread("cellar")
    await armed.gm("/turn start")
    begun = await armed.gm.at(cellar)("/fight start foes:Raider x1 who:Mara")
    assert "Jun's turn" in begun.public
    await armed.gm("/fight start foes:Raider x1 who:Kit")
    assert "not in this fight" in await armed.cy.refused("/fight attack target:Raider 1")
    assert "Round 2: Jun's turn" in (await armed.bo("/turn next")).public
    seen = await armed.ana("/fight attack target:Raider 1")
    assert {m.channel.id for m in seen.messages if not m.flags.ephemeral} == {cellar.id}


async def test_a_fixed_order_goes_one_at_a_time_and_copies_share_a_turn(armed):
    seen = await armed.gm("/fight start foes:Raider x2 who:Jun, Mara order:fixed")
    assert seen.pinged == {"bo"}
    assert "not Mara's turn" in await armed.ana.refused("/fight attack target:Raider 1")
    assert (await armed.bo("/turn next")).pinged == {"ana"}
    assert "[GM: send them all to attack]" in (await armed.ana("/turn next")).public


async def test_the_last_blow_ends_it_and_its_undo_brings_the_copies_back(fight):
    await fight.gm("/fight remove who:Raider 2")
    await fight.gm("/adjust stat:health amount:-11 character:Raider 1")
    await fight.gm("/condition add who:Mara name:Dazed lasts:3 rounds")
    fight.dice.load(*HIT)
    seen = await fight.ana("/fight attack target:Raider 1")
    assert "The party wins" in seen.public
    assert "The fallen left Knife and Vest" in seen.public
    assert fights.names(fight) == ["Jun", "Kit", "Mara", "Raider"]
    assert fight.sheet("Mara")["conditions"] == []

    await fights.undo_result(fight, "Mara drops")
    assert fight.sheet("Raider 1")["health"] == 1
    assert "Dazed (3 rounds)" in (await fight.gm("/fight show")).public


async def test_the_last_card_offers_spoils_once_and_each_players_trial(fight):
    await fight.ana("/fight attack target:Raider 1")
    await fight.gm("/adjust stat:health amount:-99 character:Raider 1")
    await fight.gm("/character edit character:Raider 2 name:Scar")
    last = await fight.gm("/fight end")
    assert "Scar" in fights.names(fight)
    assert "Jun: claim" not in last
    assert "Knife and Vest" in (await fight.bo.press("Take the spoils")).public
    assert "nothing left" in await fight.ana.refused(fight.ana.press_stale("Take the spoils"))
    assert "Vest (armour 2)" in await fight.ana("/item list character:party")
    claimed = await fight.gm.press("Mara: claim Fighting XP")
    assert "Asks for Fighting XP" in claimed.public


async def test_a_copy_that_something_still_waits_for_is_retired_instead(fight):
    await fight.gm("/request science who:Raider 1, Mara")
    await fight.gm("/fight end")
    assert fights.names(fight) == ["Jun", "Kit", "Mara", "Raider", "Raider 1"]
    assert "Raider 1" not in await fight.gm.suggestions("/fight start foes:")


async def test_a_gm_changes_damage_with_a_press(fight):
    fight.dice.load(*HIT)
    await fight.ana("/fight attack target:Raider 1")
    await fight.gm.press("GM's screen")
    asked = await fight.gm.press("Change damage")
    seen = await fight.gm.submit(asked, who="Raider 1", way="More", amount="5")
    assert "Health 8 → 3" in seen.private
    assert "Raider 1 · badly hurt" in seen.public
    assert "Raider 1 takes more damage" in seen.public
    assert "Health 8" not in seen.public


async def test_a_fight_goes_on_when_a_player_is_forgotten(fight):
    await fight.bo("/fight attack target:Raider 1")
    await fight.ana("/forget-me")
    seen = await fight.ana.press("Erase it all")
    assert "the foes' turn" in seen.public
    assert "Mara" not in str(stored.everything(fight.file))


async def test_weapons_work_outside_a_fight_once_a_gm_has_approved_them(armed):
    assert "no character called" in await armed.ana.refused("/fight attack target:Raider")
    await fights.introduce(armed)
    await armed.ana("/item add name:Axe damage:2d6+1")
    await armed.gm.press("Approve")
    armed.dice.load(1, 1, 3, 3, 4, 5)
    seen = await armed.ana("/fight attack target:Raider")
    assert "· Axe 2d6+1 (4, 5) = 10, before any armour" in seen.public
    assert armed.sheet("Raider")["health"] == 4


async def test_an_opposed_check_on_ones_turn_is_the_action_and_waits_for_no_gm(fight):
    assert "for Mara" in (await fight.ana("/oppose skill:science against:Raider 1")).public
    assert "A GM chooses" in (await fight.ana("/oppose skill:science against:Raider 1")).public
    assert fight.sheet("Raider 1")["effort"] == 45


async def test_a_typed_attack_on_a_friend_asks_first(fight):
    assert "Jun is on Mara's side" in await fight.ana.refused("/fight attack target:Jun")
    screen = await fight.ana.press("Attack Jun anyway")
    assert "Mara attacks Jun" in (await fight.ana.press("2", on=screen)).public


async def test_orders_for_an_npc_reach_its_copies(fight):
    await fight.gm("/orders effort:8 character:Raider")
    await fight.ana("/fight attack target:Raider 2")
    assert fight.sheet("Raider 2")["effort"] == 42


async def test_someone_who_is_away_defends_at_once_at_the_tables_effort(fight):
    await fight.bo("/orders away:yes")
    await fight.ana("/turn next")
    sent = await fight.gm.submit(await fight.gm.press("GM: send them all"))
    assert "vs Fighting 7 + effort 5" in sent.public
    assert "Jun is away, so I defended for them" in sent.public
    assert "Mara, press your effort to defend." in sent.public


async def test_a_plain_undo_takes_back_all_who_were_sent_together(fight):
    await hand_over(fight)
    await fight.gm.submit(await fight.gm.press("GM: send them all"))
    undone = (await fight.gm("/undo")).public
    assert "Raider 1 attacks Mara" in undone
    assert "Round 1: the foes' turn" in undone
    assert fights.documents(fight, "strike") == []


async def test_undoing_a_group_asks_first_once_a_player_has_answered(fight):
    await hand_over(fight)
    await fight.gm.submit(await fight.gm.press("GM: send them all"), at="Mara")
    await fight.ana.press("4")
    await fight.ana.press("4")
    assert "built on it" in await fight.gm.refused("/undo")
    assert "Round 1: the foes' turn" in (await fight.gm.press("Undo all")).public


async def test_the_blow_that_ended_a_fight_can_be_softened(fight):
    await fight.gm("/fight remove who:Raider 2")
    await fight.gm("/adjust stat:health amount:-11 character:Raider 1")
    fight.dice.load(*HIT)
    await fight.ana("/fight attack target:Raider 1")
    stale = f"fight-damage:1:{fights.fight(fight)['copies'][0]}"
    assert "left when the fight ended" in await fight.gm.use_control(stale)
    await fight.gm.press("GM's screen")
    await fight.gm.press("Reopen the fight")
    seen = await fight.gm.submit(await fight.gm.use_control(stale), way="Less", amount="1")
    assert "Raider 1 · badly hurt" in seen.public
    assert "Heals 1 damage" in seen.private
    assert "Raider 1 heals some damage" in seen.public


async def test_the_campaigns_order_is_called_again_after_a_fight_that_held_it_up(armed):
    await armed.gm("/turn start deadline:1h")
    await armed.gm("/fight start foes:Raider")
    await armed.pass_time(7200)
    assert "Round 1: Mara's turn" in (await armed.gm("/fight end")).public
    assert "Time is up, so Mara passed" in (await armed.pass_time(7200)).public


async def test_undo_cannot_put_two_fights_in_one_channel(fight):
    ended = (await fight.gm("/fight end")).number
    await fight.gm("/fight start foes:Raider who:Kit")
    assert "cannot be undone alone" in await fight.gm.refused(f"/undo entry:{ended}")


async def test_a_foes_condition_is_told_where_it_fights(armed):
    cellar = await armed.thread("cellar", private=True)
    await armed.bot.get_channel(cellar.id).add_user(discord.Object(armed.gm.id))
    await armed.gm.at(cellar)("/fight start foes:Raider x1 who:Mara")
    seen = await armed.gm("/condition add who:Raider 1 name:Poisoned")
    assert {m.channel.id for m in seen.messages if not m.flags.ephemeral} == {cellar.id}
    assert "Raider" not in await armed.cy("/log")


async def test_the_panel_says_where_the_fight_stands(fight):
    await fight.ana("/turn next")
    assert "Round 1 of a fight. Up now: Jun." in await fight.ana("/play")
