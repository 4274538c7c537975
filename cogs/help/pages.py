"""The pages of /help that every game has, each in the words of the game that is played."""

import re
from dataclasses import dataclass

from bot.common.text import fold
from bot.rules import chapters
from bot.rules.registry import DEFAULT_RULESET, RULESETS
from bot.rules.ruleset import Move, Ruleset
from bot.ui.markdown import esc

OPENING = (
    "Arbiter",
    "Post what your character does.\n"
    "When the GM asks for a roll, press a button.\n"
    "For everything else, use `/play`.",
)


def _only(applies: bool, text: str) -> str:
    return text if applies else ""


def _skill(game: Ruleset, usual: str) -> str:
    """The usual example, unless the game has no such skill."""
    names = game.fixed_skills
    return usual if not names or fold(usual) in map(fold, names) else names[0]


def _check(game: Ruleset) -> str:
    """A check as it is written in a post."""
    effort = " effort:7" if game.efforts else ""
    names = [name for name in game.difficulties if name.replace(" ", "").isalpha()]
    difficulty = f" diff:{names[len(names) // 2]}" if names else ""
    command = "check" if Move.CHECK in game.moves else "task"
    skill = _skill(game, "science" if game.efforts else "Climb")
    return f"[[{command} {skill}{effort}{difficulty}]]"


def help_pages(game: Ruleset) -> dict[str, tuple[str, str]]:
    """By topic, the title and the text. What the game does not have is left out."""
    has_xp, fights = game.buys_skills_with_xp, game.combat(game.rule_values({}))
    skill = _skill(game, "Athletics")
    train = _only(game.has_chapter_advances, "**Train** spends skill points after a chapter.\n")
    if game.advances_by:
        train = f"**Train** spends {esc(game.advances_by)} on a skill.\n"
    if has_xp:
        train = "**Rest** recovers, and **Train** earns and spends XP.\n"
    effort, spent = (3, "I never spend more than that") if game.efforts else (1, "It costs nothing")
    routine = f"`/orders routine:{_skill(game, 'science')} 3h, recreation 5h`"
    pages = {
        "play": (
            "Your panel",
            "`/play` opens a panel that only you see. With no character, it starts making one.\n\n"
            "It has a button for each thing that you owe, and as many of these as your game uses:\n"
            "**Roll** makes a check, which you can save as a macro.\n"
            "**Post** writes under your character's name.\n"
            f"{train}"
            "**Items** and **Sheet** show what you have.\n"
            "**Catch up** tells what you missed.\n"
            "**When I'm away** says what I do in your place.\n"
            "The panel shows at most nine of these. **More** has the rest.\n\n"
            "`/play` in a direct message to me lists all your games, and sets how you are"
            " reminded. So does **My games**.\n\n"
            "The other pages show the commands, for those who would rather type.",
        ),
        "characters": (
            "Your characters",
            "`/play` starts your first character, and its **Sheet** button shows them.\n\n"
            "`/character create` makes another, which becomes your active character.\n"
            "`/character edit` adds a portrait and backstory, and changes the build until you first"
            " play.\n"
            "`/character switch`, `list`, `retire`, `restore` and `transfer` manage several.\n"
            "`/character export` and `import` move one as a file. `import` also reads a"
            " spreadsheet's CSV, and a Tupperbox or PluralKit export.\n"
            f"`/sheet`{', `/party` and `/xp`' if has_xp else ' and `/party`'} are private"
            " until you press Share.",
        ),
        "dice": (
            "Dice",
            "Write `[[2d6+3]]` in a post, or press **Roll** in `/play`.\n\n"
            "`/roll dice:2d6+3` rolls anything:\n"
            "`3d6kh2` keep the highest two · `4d6dl1` drop the lowest · `2d6!` explode\n"
            "`2d6+1 boon` · `2d6 bane` · `1d20+5 adv` · `1d20 dis` · `3d6 drop lowest`\n"
            "`4d6r1` reroll ones · `2d6mi2` no die below 2 · `5d10 t7` count the"
            " dice that reach 7\n"
            "`d66` · `d%` · `4dF` · `flux` · `(2d6+3)*2` · `max(1d8!, 1d6!)`\n"
            "`2d6+1 vs 8` judges success"
            + _only(game.has_checks, f" · `2d6+{skill}` and `({skill}+1)d6` use your sheet")
            + "\n`6x2d6` or `2d6; 1d6` makes several rolls · `2d6 # climb` adds a label\n\n"
            "`secret:True` shows a roll to you and the GMs only. `/macro save` names a roll or a"
            " check.",
        ),
        "posting": (
            "Playing by post",
            "Where the GM has used `/story follow`, just write. A post counts for the session and"
            " hands the move on. `((Asides))` are left out.\n"
            "Roll with `[[2d6+3]]`"
            + _only(game.has_checks, f" or `{_check(game)}`")
            + " in a post, or anywhere with"
            " `@Arbiter 2d6+3`. If my host has Message Content off, only the mention works.\n"
            + _only(
                bool(game.named_moves), "For a move, write its name and your skill in `[[ ]]`.\n"
            )
            + _only(
                fights.has_fights,
                "In a fight, write `[[attack Raider 1]]` or `[[pass]]`. Other prose takes your"
                " turn.\n",
            )
            + "A post rolls once. If a roll is refused, edit the post to mend it.\n"
            "Hold a message for Apps → **Add to story**, **Edit post** and **Remove post**.\n\n"
            "When the GM asks for a roll, press a button on the card, or put the skill in"
            " `[[ ]]`. If you just write, I roll an hour later. You get one nudge, and at the"
            " deadline I play for you. `/play` shows all that you owe, and has **Post**,"
            " **Catch up** and **When I'm away**.\n\n"
            "**To type instead**\n"
            "`/recap` catches you up, and `/waiting` shows who owes what.\n"
            f"`/orders effort:{effort}` has me roll for you, and `effort:0` never. {spent}.\n"
            + _only(game.has_routines, f"{routine} fills each day that passes.\n")
            + "`/orders away:5 days` means that nobody waits for you.\n"
            "`/say` posts under your character's name and portrait.",
        ),
        "fights": (
            "Fights",
            "Each turn of a fight is one card, with its results and who is still to act. On yours,"
            " press **Attack**, **Something else** or **End turn**."
            + _only(fights.has_board, " On a board, **Move** first.")
            + "\nIf you must defend, you are pinged once, and that card has the buttons."
            " `/orders fight:defend` has me choose for you, and `fight:attack` also takes a turn"
            " that you miss.\n"
            "`/fight show` brings the card back down.\n\n"
            "**For a GM**\n"
            "`/fight start foes:Raider x3, Captain` begins one. **GM's screen**, on its card, has"
            " the foes' numbers and all your tools.\n"
            + _only(
                fights.has_items_as_arms,
                "`/item add name:Knife damage:6` makes a weapon, and `armour:2` armour.\n",
            )
            + "`/condition add` gives a modifier, or damage each round or day.",
        ),
        "table": (
            "The table's tools",
            "**Items** in `/play` has your things.\n\n"
            f"`/item` keeps them and the party's hold, and `/pay` moves {esc(game.money)}.\n"
            "`/note` keeps lore, and `/scene` says where you are.\n"
            "**Whisper**, under **More**, opens a private thread with the GM.\n"
            "`/log` searches everything that has happened, and `/luck` judges your dice.\n"
            "`/undo` takes back your latest entry, unless dice fell. A GM can undo those too.",
        ),
        "joining": (
            "Joining and leaving",
            "`/campaign list` shows this server's games. To join one, type `/play` in its channel"
            " and make a character. Once a game has begun, a GM must accept you.\n"
            "`/story agreement` has its premise, its pace, and its lines and veils. You can add to"
            " those without being named.\n"
            "`/story pause` stops a scene until a GM resumes it, and names nobody either.\n"
            "`/campaign leave` gives up your seat.\n\n"
            "**For a GM**\n"
            "`/campaign recruit` posts a card with **Apply** in any channel.\n"
            "`/campaign settings` sets `joining` and `seats`.\n"
            "`/campaign remove` takes a player's seat, and `/campaign seat` gives one.",
        ),
        "trade": (
            "Trade and travel",
            "Press **Market** in `/play` to buy and sell by menus, from the party's purse or your"
            " own. One of you may **Haggle** on each visit, and **Prices seen** compares the"
            " markets that you have been to.\n\n"
            "**Map** shows the places that you know. Pick one, and a GM approves the journey.\n\n"
            "**To type instead**\n"
            "`/market show`, `buy`, `sell` and `haggle` · `/travel` · `/clock list` ·"
            " `/table roll`, or `[[table Rumours]]` or `[[table Loot x3]]` in a post",
        ),
        "gm": (
            "Running a game",
            "Tell the story in posts. I keep track of whose move it is, and carry out directions"
            f" such as `[[request Mara {skill.lower()}]]`, `[[give Mara Rope]]`, `[[2 days pass]]`,"
            " `[[fight Raider x3]]`, `[[foes attack]]` and `[[session ends]]`.\n"
            "`/play` has the rest: **Ask for a roll**,"
            " **Ask for posts**, **Award**, **Fight**, **Damage or heal**, **Prepare**,"
            " **Pass time** and **Sessions**. What does not fit is under **More**.\n"
            "**Prepare** pins a table card for the players, and"
            " makes tables, clocks, handouts, places and markets. `/market load` takes a price"
            " list. `/campaign pack` loads them all from one file, or hands yours back.\n"
            "With Manage Server you act as GM until `/campaign gm` names one.\n\n"
            "**To type instead**\n"
            "`/campaign create` starts a game in this channel."
            " It takes a file of your own in `rules`.\n"
            + _only(
                game.has_checks,
                "`/campaign rules` downloads the game's file. Edit it to rename a skill or change"
                " the dice, and upload it there.\n",
            )
            + "`/story follow` makes the posts here the story, and `/prompt` asks everyone for"
            " one.\n"
            "`/story summary` says where things stand, at the top of everyone's `/recap`.\n"
            "`/scene` with `who` and `thread` splits the party, and `close` brings them back.\n"
            "`/say` narrates, or with `voice` speaks as a walk-on.\n"
            "`/request` asks for rolls, chases them, and tells you when all are in."
            + _only("or_skill" in game.check_options, " `or_skill` allows a second skill.")
            + _only("difficulty" in game.topics, " `/rules topic:difficulty` explains `diff`.")
            + _only(bool(game.named_moves), " `move` asks for a move, and `how` says how.")
            + (
                "\n`/fight start` runs a fight, and `/turn` keeps an order outside one.\n"
                if fights.has_fights
                else "\n`/turn` keeps an order of turns.\n"
            )
            + _only(bool(game.awarded_tracks or game.advances_by), "`/award` fills a track.\n")
            + _only(has_xp, "`/award` gives XP. So does Apps → Award XP on any post.\n")
            + _only(game.has_chapter_advances, "`/chapter bonus` gives skill points.\n")
            + "`/adjust` deals damage or corrects a sheet, and `/undo` reverses any entry.\n"
            "`/time advance` passes days. `/session` and `/chapter` pace advancement.\n"
            "`/macro save shared:True` shares a roll with the table.\n"
            "`/character create npc:True` makes an NPC, whose numbers only GMs see."
            + _only(
                fights.has_board,
                "\n\n`/minifig create`, `hit` and `repair` make, damage and mend a minifig.",
            ),
        ),
        "data": (
            "Your data",
            "I keep what you type into my commands, with your Discord id and display name. In a"
            " channel that a GM follows, I also keep the posts of GMs and of those with a"
            " character. Editing or deleting a post erases its old words. I keep no other chat.\n"
            "`/campaign export format:html` or `epub` gives you the story as a book.\n"
            "`/forget-me` erases your characters, text and id from this server's games, and"
            " your reminder settings.\n"
            "If I am removed from a server, its data is deleted after 30 days.",
        ),
    }
    if not fights.has_fights:
        conditions = "`/condition add` gives a modifier, or damage each round or day."
        pages["fights"] = "Fights", f"This game settles a fight with a roll. {conditions}"
    return pages


HELP = help_pages(RULESETS[DEFAULT_RULESET])


@dataclass(frozen=True)
class HostLinks:
    """What Discord asks whoever hosts a bot to offer its users."""

    privacy_url: str | None = None
    report_to: str | None = None  # a web address or an email address

    def lines(self) -> list[str]:
        labelled = {"Privacy policy": self.privacy_url, "Report a problem": self.report_to}
        return [
            f"{label}: <{address}>" if "://" in address else f"{label}: {esc(address)}"
            for label, address in labelled.items()
            if address
        ]


def rules_pages(game: Ruleset) -> dict[str, str]:
    advancing = {"chapters": game.topics.get("chapters", chapters.TOPIC)}
    return {**game.topics, **(advancing if game.has_chapter_advances else {})}


def page_about(game: Ruleset, term: str) -> str:
    """The rules page that speaks most of a term, or nothing if none does."""
    word = rf"\b{re.escape(fold(term))}s?\b"
    pages = {name: fold(text) for name, text in rules_pages(game).items()}
    uses = {name: len(re.findall(word, text)) for name, text in pages.items()}
    headed = {name for name, text in pages.items() if re.search(rf"\*\*{word}", text)}
    best = max(
        uses, key=lambda name: (bool(uses[name]), name != "start", name in headed, uses[name])
    )
    return best if uses[best] and any(map(str.isalpha, term)) else ""
