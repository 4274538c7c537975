from tests.harness import stored
from tests.harness.panel import Thumb
from tests.prep.samples import TEA_ROAD, opened, upload
from tests.prep.scene import journey


def state(game):
    return {r: d for r, d in stored.documents(game.file).items() if not r.startswith("book")}


async def test_setting_out_is_one_entry_one_card_and_one_undo(road):
    await road.gm("/adjust stat:health amount:-12 character:Mara")
    await road.gm("/condition add who:Jun name:Queasy lasts:2 days")
    before, entries = state(road), len(road.journal())
    road.dice.load(4, 2)
    seen = await road.gm("/travel to:pass")
    (card,) = (m for m in seen.messages if not m.flags.ephemeral)
    for words in ("5 days from Quay. It is day 6", "Fodder 2/8", "no longer Queasy"):
        assert words in card.embeds[0].description
    assert road.sheet("Mara")["health"] == 18
    for secret in ("3 hush goats", "Hush snow 2/3"):
        assert secret in seen.private
        assert secret in await road.gm("/log")
    assert "hush" not in (seen.public + (await road.ana("/log")).text).lower()
    assert len(road.journal()) == entries + 1
    assert "hush" not in (await road.gm("/undo")).public.lower()
    assert state(road) == before


async def test_a_player_travels_with_a_gms_press(road):
    await road.ana("/travel")
    asked = await road.ana.press("Pass")
    assert "From Quay: 5 days, Fodder 4" in asked.public
    assert "already waiting" in await road.bo.refused("/travel to:Pass")
    assert "Only a GM" in await road.bo.refused(road.bo.press("Approve"))
    assert "📍 Quay" in await road.bo("/travel")
    arrived = await road.gm.press("Approve")
    assert "The party sets out for Pass" in arrived.public
    assert "hush" in arrived.private
    assert "hush" not in arrived.public.lower()


async def test_a_routes_event_is_played_out_before_anyone_hears_of_the_arrival(road):
    await road.gm("/scene text:Gulls on the quay.")
    leaving = await road.gm("/travel to:Pass")
    assert "hush goats" in leaving.private
    assert not any(words in leaving for words in ("Thin air", "hush ambush", "reaches"))
    panel = await road.ana("/play")
    assert "📍 On the way from Quay to Pass" in panel
    assert "Gulls" not in panel
    assert "no market" in await road.ana.refused("/market show")
    assert "still on the way to Pass" in await road.ana.refused("/travel to:Quay")
    assert "Only a GM" in await road.ana.refused(road.ana.use_control("arrive:1:Pass"))
    await road.gm("/scene text:Goats block the trail.")
    await road.gm("/play")
    arrival = await road.gm.press("Arrive at Pass")
    assert "The party reaches Pass\nThin air" in arrival.public
    assert "hush ambush" in arrival.private
    assert "hush" not in arrival.public.lower()
    assert "📍 Pass · Thin air" in await road.ana("/play")
    assert "Nobody in this scene" in await road.gm.refused(road.gm.press_stale("Arrive"))
    await road.gm("/undo")
    assert "On the way from Quay to Pass · Goats block" in await road.ana("/play")


async def test_a_route_with_no_event_arrives_at_once(road):
    await journey(road, "Pass")
    await road.gm("/clock tick name:Fodder amount:6")
    assert "The party reaches Hush Valley" in (await road.gm("/travel to:Hush Valley")).public


async def test_every_arrival_shows_a_deadline_even_if_it_did_not_move(road):
    await road.gm("/clock add name:Winter size:10 days:8")
    seen = await road.gm("/travel to:Pass")
    assert "Winter 0/10 · full in 75 days" in seen.public
    assert "hush" not in seen.public.lower()


async def test_the_gm_opens_what_an_arrival_names_and_asks_for_its_roll(party):
    text = TEA_ROAD.replace("hush ambush", "Hush Porter waits. See the innkeeper.")
    await party.gm("/campaign pack", file=upload(text))
    seen = await journey(party, "Pass")
    assert "[The innkeeper]" in seen.private
    assert "[The order]" not in seen
    assert not any(word in seen.public for word in ("innkeeper", "Porter", "Ask for"))
    form = await party.gm.press("Ask for a roll")
    assert "Science" in (await party.gm.submit(form, skill="Science")).public
    assert "Business" in (await party.gm.press("Hush Porter")).private
    assert "he waters it" in (await party.gm.press("The innkeeper")).private


async def test_a_wish_lapses_once_the_party_has_moved(road):
    asked = await road.ana("/travel to:Pass")
    await road.gm.refused("/travel to:Hush Valley")
    await road.gm.press("Put the party there anyway")
    assert "Approve" not in asked.buttons_now(road)
    await road.gm.refused(road.gm.press_stale("Approve"))
    assert "Pass" not in await road.gm("/waiting")


async def test_a_route_is_refused_if_a_clock_is_short(road):
    await road.gm("/clock tick name:Fodder amount:-3")
    assert "not enough" in await road.ana("/travel")
    for who in (road.ana, road.gm):
        assert "takes 4 Fodder, and there is 3" in await who.refused("/travel to:Pass")
    assert "already at Quay" in await road.gm.refused("/travel to:Quay")


async def test_players_know_where_they_have_been_and_one_route_on(road):
    first = await road.ana("/travel")
    assert "hush" not in first.text.lower()
    assert await road.ana.suggestions("/travel to:") == ["Pass (5 days, Fodder 4)"]
    assert "no place called" in await road.ana.refused("/travel to:Hush Valley")
    page = await road.ana.use_control("prep-pick:1:place:0", "Pass")
    assert "has not been here" in page
    assert "hush" not in page.text.lower()
    await road.gm("/travel")
    assert "hush" not in (await road.gm.press("Share")).public.lower()
    await journey(road, "Pass")
    second = await road.ana("/travel")
    assert "Hush Valley" in second
    heights = [opened((await seen.files())["map.png"]).height for seen in (first, second)]
    assert heights[0] < heights[1]


async def test_a_gm_draws_a_map_and_stocks_it_from_the_screen(party):
    await party.gm("/clock add name:Fuel size:4 filled:4")
    gm = Thumb(party.gm)
    await gm.play()
    await gm.press("Prep", "Places and markets")
    for name in ("Home", "Moon"):
        await gm.fill("New place", name=name, text=f"This is {name}.")
        await gm.play()
        await gm.press("Prep", "Places and markets")

    async def at_moon(label, **answers):
        await party.gm.use_control("prep-pick:1:place:0", "Moon")
        return await party.gm.submit(await party.gm.press(label), **answers)

    assert "2 days, Fuel 3" in await at_moon("New route", days="2", spends="fuel 3")
    assert "1 to 4 of Fuel" in await at_moon("Home", spends="Fuel 5")
    await at_moon("New item", name="Cheese", buy="4", stock="2")
    await at_moon("Edit", name="Luna")
    assert "This is Moon" in (await party.gm("/travel to:Luna")).public
    assert "Cheese: 4 each · 2 left" in await party.ana("/market show")
    await party.gm("/market show")
    await party.gm.press("Set prices")
    await party.gm.press("More")
    assert "Move it" in await party.gm.refused(party.gm.press("Delete"))
    await party.gm.press("Back")
    await party.gm.submit(await party.gm.press("Home"), delete="yes")
    assert "→" not in await party.ana("/travel")


async def test_the_fullest_campaign_stays_within_discords_limits(party):
    def name(noun, n):
        return f"{noun} {n} ".ljust(50, "_" if n % 2 else "ж")

    wares = "\n".join(
        f'"{name("Ware", n)}" = {{ buy = 9, sell = 1, text = "{"*" * 300}" }}' for n in range(100)
    )
    hold = ", ".join(f'"{name("Ware", n)}" = 1' for n in range(100))
    parts = [f'start = "{name("Place", 0)}"\nhold = {{ {hold} }}']
    for n in range(200):
        parts.append(f'[[places]]\nname = "{name("Place", n)}"')
        parts += [f"[places.market]\n{wares}"] * (not n)
        parts.append(f'[[tables]]\nname = "{name("Table", n)}"\nrows = "a; b"\nshared = true')
        parts += [f'[[clocks]]\nname = "{name("Clock", n)}"\nsize = 100'] * (n < 100)
        parts += [f'[[routes]]\nfrom = "{name("Place", 0)}"\nto = "{name("Place", n)}"'] * (n > 0)
    assert "200 places" in await party.gm("/campaign pack", file=upload("\n".join(parts)))
    assert "There are 200" in await party.gm("/table show")
    assert "Table 1 " in await party.gm.press("Table 0")
    for line in ("/travel", "/clock list", "/market show"):
        assert "Page 1 of" in await party.gm(line)
    await party.gm.press("Ware 77")  # the shelf that begins with it
    assert "How many" in str((await party.gm.press("Ware 99")).result.modal)
    assert "Page 1 of" in await party.gm.press("Set prices")
    assert "nearest 24 of 200" in await party.gm.press("Map")
    assert "Delete one first" in await party.gm.refused("/clock add name:More size:2")
    more = upload('[[places]]\nname = "More"')
    assert "more than 200 places" in await party.gm("/campaign pack", file=more)
    assert "location/more" not in stored.documents(party.file)


async def test_travel_in_a_fight_asks_to_end_it(road):
    await road.gm("/fight start foes:Hush Porter")
    assert "in a fight" in await road.gm.refused("/travel to:Pass")
    seen = await road.gm.press("End the fight and travel")
    assert "The party sets out for Pass" in seen.public
    assert "Fight" not in await road.gm("/waiting")
