"""The routes of the buttons, menus and forms that all games share."""

from bot.game.core.routing import route


@route("look")
def look(name: str, key: str = "") -> None:
    """Open a private look-up."""


PANEL = "play"  # the look-up that /play opens
PLAY = look(PANEL).button("Play", "main")


@route("page")
def page(name: str, page: int, key: str) -> None:
    """Turn a look-up to another page."""


@route("share")
def share(name: str, page: int, key: str) -> None:
    """Post a look-up's page for everyone."""


@route("meant")
def meant(option: int, start: int, end: int, text: str = "") -> None:
    """Run the command that a question shows, with this text in place of part of an option."""


@route("manual")
def manual(game: str) -> None:
    """The menu of help pages."""


@route("manual-share")
def manual_share(game: str, key: str) -> None:
    """Post a help page for everyone."""


@route("starter")
def starter() -> None:
    """Lay out the starter adventure."""


@route("adopt")
def adopt() -> None:
    """Take in the default campaign's characters."""


@route("campaign-delete")
def campaign_delete(campaign: int, last_entry: int) -> None:
    """Confirm the deletion of a campaign."""


@route("forget")
def forget() -> None:
    """Confirm /forget-me."""


@route("ready")
def ready(name: str) -> None:
    """Take a ready-made character."""


@route("build-new")
def build_new() -> None:
    """Start making a character."""


@route("build-named")
def build_named() -> None:
    """The form that names a new character."""


@route("build-edit")
def build_edit(character: int) -> None:
    """Reopen the builder, in a game that has one."""


@route("character-ask")
def character_ask(character: int) -> None:
    """Open the form that edits a character."""


@route("character-edit")
def character_edit(character: int) -> None:
    """The form that edits a character."""


@route("persona-page")
def persona_page(upload: int, page: int) -> None:
    """Turn to other names from a Tupperbox or PluralKit export."""


@route("persona-pick")
def persona_pick(upload: int, menu: int) -> None:
    """A menu of those names."""


@route("persona-ask")
def persona_ask(upload: int, place: int) -> None:
    """Open the form that makes a character of one."""


@route("persona-make")
def persona_make(upload: int, place: int) -> None:
    """The form that makes a character of one."""


@route("persona-portrait")
def persona_portrait(upload: int, place: int) -> None:
    """Give its portrait to one's own character of that name."""


@route("persona-discard")
def persona_discard(upload: int) -> None:
    """Delete what was kept of the export."""


@route("recover")
def recover(character: int, kind: str, hours: int) -> None:
    """Take a rest that the game has offered."""


@route("ask-to-give")
def ask_to_give(character: int) -> None:
    """Ask a GM for permission to give things away."""


@route("ask-for-item")
def ask_for_item(holder: int, item: str) -> None:
    """Ask a GM to approve an item that a player added."""


@route("gather")
def gather(character: int) -> None:
    """Move a dead character's things to the party's hold."""


@route("secret-view")
def secret_view(number: int) -> None:
    """See a secret roll."""


@route("secret-reveal")
def secret_reveal(number: int) -> None:
    """Show a secret roll to everyone."""


@route("trial")
def trial(check: int, character: int) -> None:
    """Claim a check as a trial, in a game that has them."""


@route("claim")
def claim(number: int, granted: int) -> None:
    """Settle a claim. The amount is XP or, for a yes-or-no claim, 1 or 0."""


@route("claim-view")
def claim_view(number: int) -> None:
    """See a claim as a GM."""


@route("request")
def request(effort: int, number: int, character: int = 0, bits: int = 0, shown: int = 0) -> None:
    """Roll for a request. Each of the `bits` is a trait, and `shown` a checksum of any odds."""


@route("request-view")
def request_view(number: int) -> None:
    """See one's odds and traits for a request."""


@route("request-trait")
def request_trait(number: int, character: int) -> None:
    """The menu of traits for a request."""


@route("request-force")
def request_force(number: int) -> None:
    """Roll for those who have not answered."""


@route("request-cancel")
def request_cancel(number: int) -> None:
    """Cancel a request."""


@route("oppose")
def oppose(effort: int, number: int, bits: int = 0) -> None:
    """Answer an opposed check."""


@route("oppose-view")
def oppose_view(number: int) -> None:
    """See one's traits for an opposed check."""


@route("oppose-trait")
def oppose_trait(number: int) -> None:
    """The menu of traits for an opposed check."""


@route("oppose-force")
def oppose_force(number: int) -> None:
    """Roll for the defender."""


@route("oppose-withdraw")
def oppose_withdraw(number: int) -> None:
    """Withdraw an opposed check."""


@route("turn-done")
def turn_done(called_by: int, character: int = 0) -> None:
    """End a turn."""


@route("turn-skip")
def turn_skip(called_by: int) -> None:
    """Skip everyone who is up."""


@route("here")
def here(session: int) -> None:
    """Be counted in a session."""


@route("here-as")
def here_as(session: int, character: int) -> None:
    """Count one of several characters."""


@route("session-end")
def session_end(ending: int) -> None:
    """End a session or chapter despite a warning."""


@route("book")
def book(ended_by: int) -> None:
    """Download the chapter that this entry ended, as a book."""


@route("raise-pick")
def raise_pick(character: int, menu: int) -> None:
    """A menu of skills to raise."""


@route("raise")
def raise_skill(character: int, boost: int, level: int, fee: int, skill: str) -> None:
    """Roll to raise a skill, on the terms that its card showed."""


@route("learn-pick")
def learn_pick(character: int) -> None:
    """The menu of skills to learn."""


@route("learn-ask")
def learn_ask(character: int) -> None:
    """Open the form for a new skill."""


@route("learn-typed")
def learn_typed(character: int) -> None:
    """The form for a new skill."""


@route("learn")
def learn(character: int, skill: str) -> None:
    """Learn a skill."""


@route("catch-up")
def catch_up() -> None:
    """Read the recap."""


@route("say-ask")
def say_ask(character: int) -> None:
    """Open the form for a post by this character or, with 0, by the narrator."""


@route("say")
def say(character: int) -> None:
    """The form for a long post."""


@route("say-voice")
def say_as_voice(voice: str) -> None:
    """The same for the narrator or a walk-on."""


@route("note-add")
def note_add(gm_only: int) -> None:
    """The form for a new note."""


@route("note-pick")
def note_pick() -> None:
    """A menu whose choice is a note to read."""


@route("note-edit")
def note_edit(note: int) -> None:
    """The form that edits a note."""


@route("note-publish")
def note_publish(note: int) -> None:
    """Show a note from a closed channel to everyone."""


@route("scene-ask")
def scene_ask() -> None:
    """Open the form for the scene."""


@route("scene")
def scene() -> None:
    """The form for the scene."""


@route("summary-ask")
def summary_ask() -> None:
    """Open the form for the story's summary."""


@route("summary")
def summary() -> None:
    """The form for the story's summary."""


@route("undo")
def undo(entry: int, newest_blocker: int) -> None:
    """Confirm an undo, together with the later entries that depend on it."""


@route("redo")
def redo(entry: int) -> None:
    """Reverse an undo."""


@route("spill")
def spill(character: int, amount: int, stat: str) -> None:
    """Take the damage that one stat had no room for off another."""


@route("sheet-reveal")
def reveal_sheet(character: int) -> None:
    """Let everyone see what a character gained and lost in closed channels."""
