import pytest

from cogs.posts.listening.post_text import read


@pytest.mark.parametrize(
    "text",
    [
        "So sad(( I walk into the wood.",
        "So sad((( I walk.\nI stop.",
        "Грустно(( иду в лес, а там весело))",
        "Грустно...(( иду в лес, а там весело))",
        "Грустно((иду в лес",
        "Дождь (( Я жду. Потом иду домой.",
        "Дождь ((( ну и пусть",
        "It rains ((",
        "Sad((, but I walk on))",
        "*So sad*(( I walk.",
        "Sad:(( I walk.",
        ":(( I walk.",
        "I walk :-(( and then I run :))",
        "😢(( I walk.",
        "दुखी(( मैं चलती हूँ))",
        "悲しい（（森へ歩く。",
        "Ha)) I walk.",
        "彼は（静かに）歩く。",
    ],
)
def test_a_face_is_story(text):
    assert (read(text).aside, read(text).words) == (False, text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("森へ歩く（（遅れてごめん））。", "森へ歩く。"),
        ("森へ歩く(( 遅れてごめん ))", "森へ歩く"),
        ("我走进森林。（（抱歉））我停下。", "我走进森林。我停下。"),
        ("ฉันเดิน((ขอโทษ))", "ฉันเดิน"),
        ("歩く（ooc：遅れた）", "歩く"),
        ("I run((sorry))", "I run"),
        ("I run (( sorry ))", "I run"),
        ("I run.\n(( back soon", "I run."),
        ("I run. ((late)) (( back soon", "I run."),
        ("I run.(( sorry ))", "I run."),
        ("I run.((sorry", "I run."),
        ("So sad(( I walk. ((late))", "So sad(( I walk."),
        ("I walk. ((late, sorry :(( really)) I stop))", "I walk. I stop))"),
    ],
)
def test_an_aside_is_left_out(text, words):
    assert (read(text).aside, read(text).words) == (False, words)


@pytest.mark.parametrize(
    "text",
    [
        "（（離席））",
        "（（離席",
        "m: (( back soon",
        "-# (( back soon",
        "ＯＯＣ：離席",
        "／／離席",
        "\u200f((سأعود))",
        "マラ：（（離席））",
    ],
)
def test_a_whole_aside(text):
    assert (read(text).aside, read(text).words) == (True, "")


async def test_the_story_keeps_what_follows_a_face(followed):
    await followed.ana.post("So sad(( I walk into the wood. ((back at six))")
    assert followed.journal()[-1]["text"] == "Mara: So sad(( I walk into the wood."
