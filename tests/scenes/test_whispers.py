import asyncio

from bot.common.durations import DAY
from tests.harness.panel import Thumb
from tests.harness.threads import made_threads, members_of, newest_thread


async def whisper(player, text="A hush word.", **answers):
    thumb = Thumb(player)
    await thumb.play()
    return await thumb.fill("Whisper", text=text, **answers)


async def test_either_side_begins_it_and_a_later_one_reuses_the_thread(followed):
    assert (await whisper(followed.ana)).pinged == {"gm"}
    (thread,) = made_threads(followed)
    assert members_of(followed, thread) == {"gm", "ana"}
    await followed.restart()
    assert (await whisper(followed.gm, who="Mara")).pinged == {"ana"}
    await followed.gm("/scene text:A hush room who:Mara thread:private")
    assert [each.id for each in made_threads(followed)] == [thread.id]
    assert "hush" in await followed.ana("/log")
    assert "hush" not in await followed.bo("/log")


async def test_other_people_get_another_thread(followed):
    await whisper(followed.ana)
    await whisper(followed.ana, who="Jun")
    await whisper(followed.bo, who="Mara")
    assert [members_of(followed, each) for each in made_threads(followed)] == [
        {"gm", "ana"},
        {"gm", "ana", "bo"},
    ]


async def test_a_thread_that_someone_else_has_entered_is_not_used_again(followed):
    await whisper(followed.ana)
    await followed.gm.at(newest_thread(followed)).post("Listen in, @bo.")
    await whisper(followed.ana)
    assert members_of(followed, newest_thread(followed)) == {"gm", "ana"}
    assert len(made_threads(followed)) == 2


async def test_nor_is_one_that_a_forgotten_player_is_still_in(followed):
    await whisper(followed.ana, who="Jun")
    await followed.bo("/forget-me")
    await followed.bo.press("Erase it all")
    await whisper(followed.ana)
    assert members_of(followed, newest_thread(followed)) == {"gm", "ana"}


async def test_a_deleted_thread_is_made_again(party):
    await party.gm("/session start")
    await whisper(party.ana)
    await party.bot.http.delete_channel(newest_thread(party).id)
    await party.env.settle()
    assert (await whisper(party.ana)).pinged == {"gm"}


async def test_a_removed_player_is_taken_out(followed):
    await whisper(followed.ana, who="Jun")
    thread = newest_thread(followed)
    await followed.gm("/campaign remove", player=followed.bo.member)
    assert members_of(followed, thread) == {"gm", "ana"}
    assert "hush" not in await followed.bo("/log")


async def test_a_whisper_takes_nobody_out_of_the_scene_and_leaves_nobody_owing(followed):
    await whisper(followed.gm, who="Mara")
    await followed.gm.at(newest_thread(followed)).post("Well?")
    assert not (await followed.pass_time(3 * DAY)).pinged
    assert (await followed.gm("/prompt")).pinged == {"ana", "bo"}


async def test_two_at_once_make_one_thread(followed):
    await followed.ana("/play")
    await followed.gm("/play")
    await asyncio.gather(
        followed.ana.use_control("whisper:1", text="One"),
        followed.gm.use_control("whisper:1", text="Two", who="Mara"),
    )
    assert len(made_threads(followed)) == 1


async def test_an_imported_campaign_makes_its_own_threads(followed):
    await whisper(followed.ana)
    (file,) = (await (await followed.gm("/campaign export format:json")).files()).items()
    await followed.gm("/campaign import", file=file)
    await whisper(followed.ana)
    assert len(made_threads(followed)) == 2


async def test_another_cast_gets_another_thread_and_never_reads_the_whisper(followed):
    await whisper(followed.ana)
    first = newest_thread(followed)
    gm = followed.gm.at(first)
    await gm("/scene text:The crypt who:Mara")
    assert "read all that was said" in await gm.refused("/request science who:Jun")
    opposing = "/oppose skill:fighting against:Jun effort:1"
    assert "read all that was said" in await followed.ana.at(first).refused(opposing)
    assert (await gm("/scene who:Mara, Jun")).pinged == {"ana", "bo"}
    assert members_of(followed, first) == {"gm", "ana"}
    assert members_of(followed, newest_thread(followed)) == {"gm", "ana", "bo"}
    assert "hush" not in await followed.bo.at(newest_thread(followed))("/log")


async def test_what_a_post_gives_there_is_shown_whole(followed):
    await whisper(followed.gm, who="Mara")
    gm = followed.gm.at(newest_thread(followed))
    assert "Rope" in await gm.post("Here. [[give Mara Rope]] [[Mara +5 credits]]")
