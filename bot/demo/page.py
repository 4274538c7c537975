"""Mends simcord's browser preview where it is unlike Discord, or cannot be used by touch.

simcord is pinned to one version, so its files are changed as they are served.
"""

from collections.abc import Mapping
from typing import Any

import simcord
from simcord.preview import Preview, _actions, _markdown
from simcord.preview._action_plans import _prepare_send_action
from simcord.preview._server import PreviewServer

from bot.common.errors import Refusal
from bot.demo.simulation import NotSent, Simulation

# By file: what simcord has, and what is served in its place.
MENDS = {
    "/select-drafts.js": {
        # A card that is drawn again forgets what was picked from its menus, and every pick counts.
        "if (!drafts.has(key)) drafts.set(key, value);": (
            "const stale = drafts === state.drafts && state.dropdown?.key !== key;"
            " if (stale || !drafts.has(key)) drafts.set(key, value);"
        ),
        '&& changed) dispatch("select", { control_key: key, values });': (
            ') { dispatch("select", { control_key: key, values });'
            " state.drafts.delete(key); localRender(true); }"
        ),
    },
    "/timeline.js": {
        # A new message is scrolled to.
        "state.scrollIntent = snapshot.targetId &&": (
            'state.scrollIntent = hasNewTail ? { policy: "target", targetId: ids.at(-1) }'
            " : snapshot.targetId &&"
        ),
    },
    "/app.js": {
        # The seat outlives a reload.
        'request("/api/pages", "POST", {}, null)': (
            'request("/api/pages", "POST", { viewer_id: sessionStorage.getItem(hash) }, null)'
        ),
        "state.viewerId = nextViewer;": (
            "state.viewerId = nextViewer; if (nextViewer) sessionStorage.setItem(hash, nextViewer);"
        ),
    },
    "/commands.js": {
        # An option has its suggestions before anything is typed.
        'const current = String(field.value || "");': (
            'const current = String(field.value || "");'
            " if (!autocompleteResults.has(autocompleteKey(currentDraft(), option.name, current)))"
            " queryAutocomplete(option, current);"
        ),
        # Send picks the command that is lit, and runs it if it was typed out and needs no more.
        "if (!draft || composer.report().editTargetId) return;": (
            'if (mode === "browsing" && !composer.report().editTargetId) {'
            " event.preventDefault(); event.stopImmediatePropagation();"
            " const typed = query.trim().toLowerCase(); listbox?.commit();"
            ' if (draft && currentDraft().path.join(" ") === typed && submittable())'
            " validateAndRun(); return; }"
            " if (!draft || composer.report().editTargetId) return;"
        ),
    },
    "/messages.js": {
        # The book is offered as a file, and not printed as its markup.
        'if (typeof attachment.preview === "string"': (
            'if (!attachment.filename.endsWith(".html") && typeof attachment.preview === "string"'
        ),
    },
    "/preview.css": {
        # A command's description would push Send off a phone's screen.
        ".channel-composer { display: grid;": (
            ".channel-composer { display: grid; grid-template-columns: minmax(0, 1fr);"
        ),
    },
}

_serve_file = PreviewServer._static


async def _serve_mended(server: PreviewServer, request: Any) -> Any:
    response = await _serve_file(server, request)
    for old, new in MENDS.get(request.path, {}).items():
        response.text = response.text.replace(old, new)
    return response


def mend(simulation: Simulation) -> None:
    def prepare_send(preview: Preview, page: Any, body: Mapping[str, Any]) -> Any:
        """A whole command that is typed or pasted as a message is run, as it is in Discord."""
        as_a_post = _prepare_send_action(preview, page, body)
        if not (line := body["content"].strip()).startswith("/"):
            return as_a_post
        try:
            simulation.parse(line)
        except NotSent:
            return as_a_post

        async def run(action: Any, cursor: int) -> Any:
            typed = simulation.type(page.viewer, line)
            try:
                return await preview._run_interaction_action(
                    page, action, cursor, typed, republish_all=True
                )
            except NotSent as error:
                raise simcord.SetupError(str(error)) from None

        return run

    def note_error(error: BaseException) -> None:
        """A refusal is an answer. The page would call it a failure, and keep the command."""
        if not isinstance(getattr(error, "original", None), Refusal):
            note_any_error(error)

    note_any_error = simulation.env._record_error
    vars(simulation.env)["_record_error"] = note_error
    # Discord draws these in an embed, where simcord prints their markup.
    _markdown._FIELD_POLICIES["embed_description"].update(mentions=True, subtext=True)
    vars(_actions)["_prepare_send_action"] = prepare_send
    setattr(PreviewServer, "_static", _serve_mended)  # noqa: B010 - mypy forbids the assignment
