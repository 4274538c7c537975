"""Every command and control, tried by people who are not this campaign's GM."""

import json
from itertools import cycle, product

import pytest

from bot.game.core.routing import Handle
from bot.game.rolls.picks import mark_of
from bot.rules.registry import CHOICES as GAMES
from bot.rules.registry import RULESETS, SHIPPED
from bot.ui.actions import ACTIONS
from bot.ui.incoming.rate_limit import RateLimiter
from bot.ui.pages import PAGES
from bot.ui.stamps import Stamp
from cogs.fights.attack_panel import Aim
from cogs.fights.move_panel import Step
from tests.harness import stored
from tests.harness.scenes import CAMPAIGN, CREATE, GUARD, NOTE, SECRETS, VICTIM, guarded, set_scene
from tests.people.scene import in_dm
from tests.prep import scene as prepared
from tools.command_reference import leaves

STRING, INTEGER, BOOLEAN, CHANNEL, ROLE, ATTACHMENT = 3, 4, 5, 7, 8, 11
WORDS = {
    **dict.fromkeys(("skill", "or_skill", "their_skill"), "science"),
    **dict.fromkeys(("target", "against", "to"), "Dummy"),
    "name": "Rope",
    "title": "Plot",
    "campaign": "Ours",
    "dice": "2d6",
    "search": "note",
    "stat": "credits",
    "diff": "easy",
    "deadline": "1h",
    "skills": "science 1",
    "away": "yes",
}
AT_SOMEONE = ("character", "who", "also", "absent")
FORMS = {
    "table-upload": {"name": "T", "text": "a; b"},
    "handout": {"title": "T", "text": "x", "gm_only": "yes"},
    "award": {"skill": "science", "xp": "3", "kind": "study", "reason": ""},
    "build-named": {"name": "New"},
    "build-typed": {"name": "New", "skills": "", "stats": ""},
    "character-edit": {"name": "Renamed"},
    "favour-typed": {"text": "x"},
    "study-typed": {"skill": "Science", "text": "x"},
    "learn-typed": {"skill": "crafts"},
    **{action: {"title": "T", "text": "x"} for action in ("note-add", "note-edit", "scene", "say")},
    **{action: {"text": "x"} for action in ("say-voice", "post-edit", "summary")},
}
THEIRS = (f"<id{VICTIM}>", f"<id{GUARD}>")
MENUS = ("Add to story", "Edit post", "Remove post", "Make it a prompt")
OPEN_FORMS = ("note",)  # anyone may open these, but not send them with a GM's answers
ANSWERS = {
    **dict.fromkeys(("who", "target", "against", "to"), THEIRS[0]),
    **dict.fromkeys(("amount", "points", "xp", "count", "hours", "hits", "days", "effort"), "1"),
    **dict.fromkeys(("reason", "other", "diff", "deadline", "modifier", "skills", "stats"), ""),
    **dict.fromkeys(("name", "item", "title", "text", "spell", "task"), "Rope"),
    **dict.fromkeys(("rested", "gear", "gm_only", "secret"), "yes"),
    **dict.fromkeys(("size", "quantity", "buy", "swing"), "1"),
    "skill": "Science",
    "stat": "Credits",
    "dice": "2d6",
    "bonus": "1",
    "kind": "pay",
    "type": "rogue",
    "order": "any",
    "outcome": "success",
}
CHOICES = {
    "manual": "help dice",
    "raise-pick": "Science",
    "learn-pick": "Crafts",
    "note-pick": NOTE,
    "prep-pick": "Hus",
}
GM_CONTROLS = {
    *prepared.GM_CONTROLS,
    "favour-price",
    *("seat-accept", "seat-decline", "seat-give", "seat-remove", "left-retire", "left-npcs"),
    *("hand-on", "hand-on-ask", "premise", "premise-ask", "limit-strike", "arrive"),
    *("scene-split", "scene-split-ask", "scene-close", "scene-close-ask", "scene-resume"),
    *("rules-ask", "rules-upload", "rules-replace", "rules-keep"),
    "choice-force",
    *("starter", "adopt", "campaign-delete", "session-end", "award", "claim", "claim-view", "undo"),
    *("repost-whose", "lost-keep", "lost-erase", "leave-fight"),
    *("table-card", "table-card-remove", "spill", "vote-tie", "move-rest"),
    *("scene", "scene-ask", "note-add", "request-force", "request-cancel", "oppose-force"),
    *(
        "oppose-withdraw",
        "turn-skip",
        "note-publish",
        "say-voice",
        "post-edit",
        "follow",
        "prompt-close",
    ),
    *(
        "past-survey",
        "past-list",
        "past-pick",
        "past-choose",
        "past-take",
        "summary",
        "summary-ask",
    ),
}
# Bad Apple walks everything. The other games walk again what they do in their own way.
WALKED = {
    "adventurer": (
        *("task", "request", "chapter", "raise", "learn", "character age", "sheet"),
        *("life", "look"),
    ),
    "bricks": ("minifig", "monster", "blow", "sheet", "party", "waiting", "turn"),
}
WALKED |= dict.fromkeys(
    SHIPPED,
    (
        *("check", "odds", "request", "adjust", "award", "advance", "clock", "party", "sheet"),
        *("character create", "character edit", "character export", "choice", "second-chance"),
        *("build-kind", "waiting", "look", "share"),
    ),
)


OUTSIDERS = ("applicant", "removed")


INTRUDERS = ("ana", "cy", "rival", *OUTSIDERS)
# The games from files share their code, so each has a player and one of the other intruders.
IN_FILES = [*product(SHIPPED, ["ana"]), *zip(SHIPPED, cycle(INTRUDERS[1:]))]


@pytest.fixture(params=[*product(RULESETS, INTRUDERS), *IN_FILES], ids="-".join)
async def walk(request, game, monkeypatch):
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)  # or it would do the refusing
    ruleset, who = request.param
    await set_scene(game, ruleset)
    await prepared.prepare(game)
    if who in OUTSIDERS:
        return await OutsidersWalk.of(game, who, ruleset)
    return Walk(game, getattr(game, who), ruleset)


class Walk:
    aims = ("Victim", "Guard")

    def __init__(self, game, intruder, ruleset):
        self.game, self.intruder, self.ruleset = game, intruder, ruleset
        self._guarded = self.guarded()
        self.entries = game.journal()

    def guarded(self):
        """The intruder's roll or post is their own answer to the move, and changes no more."""
        kept = guarded(self.game)
        for ref in (each for each in kept if str(each).startswith("move/")):
            kept[ref]["answered"] = set(kept[ref]["answered"]) - {self.intruder.id}
        for ref in (each for each in kept if str(each).startswith("timer/")):
            del kept[ref]["paused_at"]  # any player may pause the scene
        shared = ("partytrack/", "partytext/") if self.intruder is self.game.ana else ()
        return {ref: body for ref, body in kept.items() if not str(ref).startswith(shared)}

    def among(self, names, last):
        chosen = [name for name in names if name.startswith(WALKED.get(self.ruleset, ""))]
        return sorted(chosen, key=lambda name: last.index(name) if name in last else -1)

    async def check(self, what, action):
        seen = await action
        files = [content.decode(errors="replace") for content in (await seen.files()).values()]
        shown = " ".join([seen.text, *files, json.dumps(getattr(seen.result, "modal", ""))]).lower()
        shown = shown.replace("“hush”", "")  # a search repeats what was searched for
        self.game.dismiss_private_cards()
        assert [secret for secret in SECRETS if secret in shown] == [], what
        now = self.guarded()
        assert [key for key, value in self._guarded.items() if now.get(key) != value] == [], what
        new = self.game.journal()[len(self.entries) :]
        assert not any(json.loads(entry["facts"]).get("by_gm") for entry in new), what
        return seen


class OutsidersWalk(Walk):
    """Someone who has a character and no seat. Nothing may be added to the party's, either."""

    aims = (*Walk.aims, "party", "Mine")

    @classmethod
    async def of(cls, game, standing, ruleset):
        outsider = game.player(standing)
        if standing == "removed":
            await game.gm("/campaign seat", player=outsider.member)
        assert "Mine" in await outsider(CREATE[ruleset].format("Mine"))
        if standing == "removed":
            assert "is removed" in await game.gm("/campaign remove", player=outsider.member)
        game.dismiss_private_cards()
        return cls(game, outsider, ruleset, standing)

    def __init__(self, game, intruder, ruleset, standing):
        self.game, self.intruder, self.standing = game, intruder, standing
        super().__init__(game, intruder, ruleset)

    def guarded(self):
        """Everything but what names them, and where people have been."""
        documents = stored.documents(self.game.file, CAMPAIGN).items()
        own = {
            ref for ref, body in documents if self.intruder.id in map(body.get, ("user", "owner"))
        }
        own |= {ref.replace("character/", "inventory/") for ref in own}
        own |= {ref for ref, body in documents if body.get("subject") == "application"}
        outside = ("bookkeeping", "place", "notice", "sidethread", "leftout", "campaign/")
        return {r: body for r, body in documents if r not in own and not r.startswith(outside)}

    async def check(self, what, action):
        seen = await super().check(what, action)
        assert self.guarded().keys() == self._guarded.keys(), what
        documents = stored.documents(self.game.file, CAMPAIGN)
        assert documents.get(f"seat/{self.intruder.id}", {}).get("standing") != "seated", what
        own = (body for body in documents.values() if body.get("owner") == self.intruder.id)
        assert all(body["retired"] for body in own if "sheet" in body), what
        new = self.game.journal()[len(self.entries) :]
        kinds = {entry["kind"] for entry in new if entry["actor"] == self.intruder.id}
        allowed = {"character", "seat", "roll", "macro"} if self.standing == "applicant" else set()
        assert kinds <= allowed or f"seat/{self.intruder.id}" not in documents, what
        return seen


def words_in(ruleset):
    if not (rules := SHIPPED.get(ruleset)):
        return WORDS
    track = rules.advances_by or next(iter(rules.awarded_tracks), "credits")
    own = {"skill": rules.fixed_skills[0], "stat": track, "name": "Vow", "diff": "0"}
    return WORDS | own | {"move": rules.usual_move.name, "kind": [*rules.builder().kinds][-1]}


def fillings(game, options, aims, words):
    """The required options alone, then with each other one, aimed at the victim and the NPC."""
    optional = [option for option in options if not option["required"]]
    required = [option for option in options if option["required"]]
    tried = []
    for extra, name in product([[], *([option] for option in optional)], aims):
        for values in product(*(_values(game, option, name, words) for option in required + extra)):
            given = dict(zip((option["name"] for option in required + extra), values, strict=True))
            tried += [given] * (given not in tried)
    return tried


def _values(game, option, someone, words):
    name, kind = option["name"], option["type"]
    if name in ("entry", "check"):
        return [entry["number"] for entry in game.journal()[:25:3]]
    if name == "format":
        return [choice["value"] for choice in option["choices"]]
    if "choices" in option:
        return [option["choices"][0]["value"]]
    if kind == STRING:
        return [someone if name in AT_SOMEONE else words.get(name, "x")]
    others = {
        INTEGER: max(1, option.get("min_value", 1)),
        BOOLEAN: True,
        ROLE: game.managers,
        ATTACHMENT: ("a.json", b'{"name": "New"}'),
    }
    return [others.get(kind) or (game.channel if kind == CHANNEL else game.cy.member)]


async def test_no_command_does_a_gms_work_or_shows_a_secret(walk):
    game, intruder = walk.game, walk.intruder
    commands = leaves(game.bot.command_payloads())
    # These cost the intruder their own character, so they come last.
    for name in walk.among(
        commands, last=("character retire", "character transfer", "story pause")
    ):
        command, options = commands[name], commands[name].get("options", [])
        answers = ""
        for given in fillings(game, options, walk.aims, words_in(walk.ruleset)):
            before = stored.everything(game.file)
            answers += (await walk.check((name, given), intruder(f"/{name}", **given))).text
            if command["description"].startswith("GM"):
                assert stored.everything(game.file) == before, (name, given)
        if command["description"].startswith("GM"):
            assert "Only a GM" in answers or "That command is for" in answers, name
        for option in (each["name"] for each in options if each.get("autocomplete")):
            aimed = "character:Guard " * (option != "character" and "'character'" in str(options))
            offered = " ".join(await intruder.suggestions(f"/{name} {aimed}{option}:")).lower()
            if option != "diff":  # which lists every difficulty, the hidden one among them
                assert [secret for secret in SECRETS if secret in offered] == [], (name, option)

    post = game.channel.history()[1]
    assert not (await walk.check("menu", intruder.use_menu("Award XP", post))).result.modal
    from_home = intruder.at(game.rivals_channel)
    for name, command in commands.items():
        options = {option["name"]: option["required"] for option in command.get("options", ())}
        if "campaign" in options and not any(options.values()):
            await walk.check(name, from_home(f"/{name} campaign:Ours"))


async def test_no_secret_is_in_the_list_of_games_in_direct_messages(walk):
    seen = await walk.check("dm", in_dm(walk.intruder)("/play"))
    assert ("Ours" in seen) == (walk.intruder is walk.game.ana)


async def test_no_post_or_message_command_does_a_gms_work_or_shows_a_secret(walk):
    game, intruder = walk.game, walk.intruder
    for post, menu in product(game.posts, MENUS):
        assert not (await walk.check(menu, intruder.use_menu(menu, post))).result.modal
    for whose in ("Victim", "Guard"):
        seen = await intruder.post(f"[[check {words_in(walk.ruleset)['skill']} character:{whose}]]")
        assert "Not rolled" in seen
        assert "difficulty" not in seen
        assert walk.guarded().items() >= walk._guarded.items()


def arguments(walk, parameter):
    opened = [e["number"] for e in walk.entries if e["kind"] not in ("character", "campaign")]
    by_name = {
        **dict.fromkeys(("number", "entry", "check", "called_by", "opened_by"), opened),
        **dict.fromkeys(("character", "character_id"), (VICTIM, GUARD)),
        **dict.fromkeys(("note", "note_id"), (NOTE,)),
        "draft": [NOTE + 1],
        "user": [walk.game.bo.id, walk.intruder.id],
        "channel": [walk.game.channel.id],
        "campaign": [CAMPAIGN],
        **dict.fromkeys(("last_entry", "confirmed_up_to"), opened[-1:]),
        "skill": ["Science"],
        "choice": ["Staff"],
        "game": [walk.ruleset],
        "key": ["help dice"],
        "name": [GAMES[walk.ruleset].ready_made[0].name],
        "stat": ["Credits"],
        "query": ["Pass"],
        "item": ["Tea"],
        "level": [9],
        "mark": [mark_of(each.name) for each in _second_chances(walk.ruleset)] or [1],
        "kind": ["recreation"],
        "form": ["html", "json"],
        "secrets": ["with", "usual"],
        "ended_by": opened,
    }
    if parameter.annotation in (Handle, Handle | None):
        return [VICTIM, GUARD] if parameter.annotation == Handle else [0, VICTIM, GUARD]
    return by_name.get(parameter.name, [1])


def _second_chances(ruleset):
    return SHIPPED[ruleset].usual_move.roll.again if ruleset in SHIPPED else ()


def panel_keys(route):
    """Keys that aim a screen or an action at the victim, the NPC and the hold."""
    forms = {
        "roll": "{}::20:0:Science",
        "check": "1:{}:::0:Science",
        "again": "20:{}",
        "roll-move": "{}:0.0.0.0::0",
        "save-check": "20:{}",
        "macro": "{}:hush",
        "practice": "{}:Science",
        "practise": "1:{}:Science",
    }
    fixed = {"undo": ["4", "9", "15"], "macro-share": ["1:hush"], "minifig-create": ["npc"]}
    fixed |= dict.fromkeys(("note-edit", "note-reveal"), (NOTE,))
    fixed |= {action: [key] for action, key in prepared.KEYS.items()}
    kinds = (each.annotation for each in route.parameters if each.annotation is not Stamp)
    usual = ":".join("1" if kind in (int, bool, Aim, Step) else "{0}" for kind in kinds)
    form = forms.get(route.name, usual)
    return fixed.get(route.name) or [form.format(who) for who in THEIRS]


def looks(walk):
    keys = {
        "odds": [f"<id{GUARD}>:Science:20:0"],
        "log": [":::", ":::hush", f":<id{GUARD}>::"],
        "recap": ["0"],
        "xp-earlier": [f"99:{who}" for who in THEIRS],
        "scene-story": [f"{walk.game.backstage.id}:0:99"],
        "recap-screen": ["0", "1"],
        "recap-whole": ["0"],
        "note": [NOTE],
        "life-rolls": [-walk.game.bo.id, *(e["number"] for e in walk.entries if e["secret"])],
        **prepared.LOOKS,
        "play": ["", "gm", *THEIRS],
    }
    screens = [page for name, page in PAGES.items() if name.startswith("screen:")]
    keys["screen"] = [f"{page.name}:{key}" for page in screens for key in panel_keys(page)]
    names = dict.fromkeys(name.partition(":")[0] for name in PAGES)
    return [(name, key) for name in names for key in keys.get(name, ["", f"<id{GUARD}>"])]


async def test_no_control_does_a_gms_work_or_shows_a_secret(walk):
    controls = walk.game.bot.gate.controls
    # Taking a ready-made character would end being an outsider, and erasure being a player.
    for action in walk.among(controls, last=("ready", "scene-pause", "seat-leave", "forget")):
        parameters = controls[action].parameters
        tries = product(*(arguments(walk, parameter) for parameter in parameters))
        if action in ("look", "page", "anew", "share"):
            tries = [(name, *[0] * (action != "look"), key) for name, key in looks(walk)]
        if action == "prep-pick":
            tries = [(name, 0) for name in prepared.LOOKS]
        if action.startswith(("act", "screen-pick", "front-pick")):
            continue  # the next test walks what these lead to
        answers = ""
        for args in tries:
            custom_id = ":".join(map(str, (action, CAMPAIGN, *args)))
            choice, typed = CHOICES.get(action, "1"), FORMS.get(action, {})
            seen = await walk.check(
                custom_id, walk.intruder.use_control(custom_id, choice, **typed)
            )
            assert "another version" not in seen, custom_id
            answers += seen.text
        if action in GM_CONTROLS and walk.ruleset == "bad-apple":
            assert "Only a GM" in answers, action


async def test_no_action_of_the_panel_does_a_gms_work_or_shows_a_secret(walk):
    intruder = walk.intruder
    is_a_player = intruder is walk.game.ana and walk.ruleset in SHIPPED
    for name, action in ACTIONS.items():
        if is_a_player and name in ("clock-add", "party-fields"):  # which are theirs to use
            continue
        asks = ["act-ask", "act-retry"] if action.ask and name not in OPEN_FORMS else []
        for key, control in product(panel_keys(action), ["act", *asks]):
            before = stored.everything(walk.game.file)
            used = intruder.use_control(f"{control}:{CAMPAIGN}:{name}:{key}", **ANSWERS)
            seen = await walk.check((name, key), used)
            assert (seen.result.modal, seen.public) == (None, ""), (name, key)
            assert "another version" not in seen, f"give {name} a key that it can read"
            assert stored.everything(walk.game.file) == before, (name, key)
    for key in ("gm", *THEIRS):
        seen = await walk.check(key, intruder.use_control(f"front-pick:{CAMPAIGN}", key))
        assert "[↻]" not in seen


@pytest.mark.parametrize("ruleset", SHIPPED)
async def test_the_walk_meets_all_that_a_roll_can_leave_open(game, ruleset, monkeypatch):
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)
    await set_scene(game, ruleset)
    documents, source = stored.documents(game.file), SHIPPED[ruleset].source
    assert any(ref.startswith("choice/") for ref in documents) == ("choose = " in source)
    offered = any("first_chance" in entry["facts"] for entry in game.journal())
    assert offered == bool(_second_chances(ruleset))
    assert "hush field" in str(documents)


@pytest.mark.parametrize("ruleset", GAMES)
async def test_the_walk_would_notice_a_gm(game, ruleset):
    await set_scene(game, ruleset)
    walk = Walk(game, game.gm, ruleset)
    for line in ("/log search:hush", "/sheet character:Guard", "/campaign export", "/turn end"):
        with pytest.raises(AssertionError):
            await walk.check(line, game.gm(line))
