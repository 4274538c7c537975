"""A modal as data. Like a button, it is routed by its id, so it outlives a restart.

The id is a button's with marks after the action: `action~opening~fingerprint…:campaign:arguments`.
`opening` is random, because phones fill a form with the text of the last one that had its id.
A form that edits something adds a fingerprint of each field as it was shown.
"""

import base64
import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.game.core.routing import Target
from bot.ui.card import MAX_OPTIONS, Option, custom_id
from bot.ui.markdown import clip

LONGEST_FORM = 4000  # characters in one field
RETRY = "act-retry"  # the control that opens a refused form again
_MARK = "~"
_LAID_OUT = 5  # options, beyond which they would fill a phone's screen


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    limit: int
    value: str = ""
    example: str = ""
    required: bool = False
    lines: bool = False


@dataclass(frozen=True)
class Choice:
    """A few options are laid out as radio buttons or checkboxes, and more go in a menu."""

    key: str
    label: str
    options: Sequence[Option]  # the first 25 are shown
    most: int = 1
    required: bool = True
    hint: str = ""


@dataclass(frozen=True)
class Toggle:
    key: str
    label: str
    on: bool = False
    hint: str = ""


@dataclass(frozen=True)
class Upload:
    """One file, which `uploaded` finds."""

    key: str
    label: str
    hint: str = ""
    required: bool = False


Question = Field | Choice | Toggle | Upload


@dataclass(frozen=True)
class Form:
    title: str
    target: Target
    fields: Sequence[Question]
    edits: bool = False  # submit only the changed text, so that an old form undoes nothing
    unedited: Sequence[Question] = ()  # the fields as they were, if edits have been filled in

    def modal(self, campaign: int | None) -> discord.ui.Modal:
        texts = [each for each in self.unedited or self.fields if isinstance(each, Field)]
        shown = [_fingerprint(each.key, each.value) for each in texts if self.edits]
        marked = _MARK.join([self.target.action, secrets.token_urlsafe(3), *shown])
        identifier = custom_id(marked, campaign, self.target.args)
        modal = discord.ui.Modal(title=clip(self.title, 45), custom_id=identifier)
        for each in self.fields:
            label, hint = clip(each.label, 45), clip(_hint(each), 100) or None
            modal.add_item(discord.ui.Label(text=label, description=hint, component=_input(each)))
        modal.stop()
        return modal

    def filled(self, answers: Mapping[str, str]) -> "Form":
        """As it was when it was submitted with these answers."""
        fields = [_filled(q, answers[q.key]) if q.key in answers else q for q in self.fields]
        return replace(self, fields=fields, unedited=self.fields)


def _filled(question: Question, answer: str) -> Question:
    if isinstance(question, Field):
        return replace(question, value=answer)
    if isinstance(question, Toggle):
        return replace(question, on=bool(answer))
    if isinstance(question, Upload):
        return question
    chosen = answer.splitlines()
    options = [replace(each, selected=str(each.value) in chosen) for each in question.options]
    return replace(question, options=options)


def _hint(question: Question) -> str:
    if isinstance(question, Choice) and (count := len(question.options)) > MAX_OPTIONS:
        cut = f"Only {MAX_OPTIONS} of {count} fit. The command takes any"
        return ". ".join(filter(None, (question.hint, cut)))
    return "" if isinstance(question, Field) else question.hint


def _input(question: Question) -> discord.ui.Item[Any]:
    if isinstance(question, Toggle):
        return discord.ui.Checkbox(custom_id=question.key, default=question.on)
    if isinstance(question, Upload):
        return discord.ui.FileUpload(custom_id=question.key, required=question.required)
    if isinstance(question, Choice):
        return _options(question)
    return discord.ui.TextInput(
        custom_id=question.key,
        style=discord.TextStyle.paragraph if question.lines else discord.TextStyle.short,
        default=question.value or None,
        placeholder=question.example or None,
        required=question.required,
        max_length=question.limit,
    )


def _options(choice: Choice) -> discord.ui.Item[Any]:
    options = [option.fields() for option in choice.options[:MAX_OPTIONS]]
    common: dict[str, Any] = {"custom_id": choice.key, "required": choice.required}
    bounds: dict[str, Any] = {
        "min_values": int(choice.required),
        "max_values": min(choice.most, len(options)),
    }
    if choice.most > 1 and len(options) <= _LAID_OUT:
        boxes = [discord.CheckboxGroupOption(**each) for each in options]
        return discord.ui.CheckboxGroup(options=boxes, **common, **bounds)
    if choice.required and 1 < len(options) <= _LAID_OUT:
        buttons = [discord.RadioGroupOption(**each) for each in options]
        return discord.ui.RadioGroup(options=buttons, **common)
    listed = [discord.SelectOption(**each) for each in options]
    return discord.ui.Select(options=listed, **common, **bounds)


def unmarked(action: str) -> str:
    """The action that an id starts with, less the marks of a form's opening."""
    return action.partition(_MARK)[0]


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    """Each answer: the text, the chosen values a line each, or for a box that is ticked, "yes".

    Of a form that edits something, text that was left as it was is not among them.
    """
    shown = data.get("custom_id", "").partition(":")[0].split(_MARK)[2:]
    boxes = (row["component"] for row in data.get("components", ()))
    typed = {box["custom_id"]: _answer(box) for box in boxes}
    return {key: text for key, text in typed.items() if _fingerprint(key, text) not in shown}


def uploaded(interaction: discord.Interaction[Any], key: str) -> discord.Attachment | None:
    data: Any = interaction.data or {}
    file = data.get("resolved", {}).get("attachments", {}).get(submitted(data).get(key))
    # discord.py makes these only for the forms that it keeps in memory.
    return discord.Attachment(data=file, state=interaction._state) if file else None


def written(data: Mapping[str, Any]) -> dict[str, str]:
    """Those that are not lists of chosen values."""
    rows = [row for row in data.get("components", ()) if "values" not in row["component"]]
    return submitted({**data, "components": rows})


def _answer(box: Mapping[str, Any]) -> str:
    value = box.get("value") or "\n".join(box.get("values", ()))
    return "yes" if value is True else str(value)


def _fingerprint(key: str, text: str) -> str:
    # A client may trim the text or change its line endings, and neither is an edit.
    content = "\n".join([key, *text.strip().splitlines()]).encode(errors="replace")
    return base64.urlsafe_b64encode(hashlib.blake2b(content, digest_size=6).digest()).decode()
