"""A check's options as people write them in one line, such as "science, effort=7 vs 20"."""

import re

from bot.rules.registry import RULESETS

# Other words for an option. The first of their meanings that the command has is the one meant.
_OTHER_WORDS = {
    **dict.fromkeys(("difficulty", "dc"), ("diff",)),
    **dict.fromkeys(("vs", "vs.", "versus", "against"), ("against", "diff")),
    "mod": ("modifier",),
}
_ONLY_LABELS = ("diff", "difficulty", "vs", "vs.")
_SHORT_VALUES = ("skill", "effort", "modifier", "diff", "stat")


def is_a_check(names: list[str]) -> bool:
    return names[0] == "skill" and ("diff" in names or "effort" in names)


def standardised(text: str, names: list[str]) -> str:
    """The same line with each label as Discord writes it: "science effort:7 diff:20"."""
    options = {name: name for name in names}
    for word, meanings in _OTHER_WORDS.items():
        if meant := [name for name in meanings if name in names]:
            options.setdefault(word, meant[0])
    difficulties = "|".join(re.escape(name) for g in RULESETS.values() for name in g.difficulties)
    stats = "|".join(re.escape(name) for g in RULESETS.values() for name in g.check_stats)
    # With no colon or "=", a word is a label only if a value of its kind follows.
    values = {
        **dict.fromkeys(("effort", "modifier"), r"\s*[-+−]?\d"),
        "diff": rf"\s*[-+−]?\d|\s+(?:{difficulties})\b|\s+dc ?\d",
        "stat": rf"\s+(?:{stats})\b",
        "against": r"\s+\S",
    }
    words = "|".join(map(re.escape, sorted(options, key=len, reverse=True)))
    read, done, in_free_text = "", 0, False
    for found in re.finditer(rf"(?ai)(?:^|[\s,])({words})(\s?[:=]|(?![a-z_]))", text):
        name = options[found[1].lower()]
        if not found[2]:
            follows_a_label = done > 0 and not text[done : found.start()].strip()
            if in_free_text or follows_a_label or name not in values:
                continue
            # A game's file can call a difficulty anything, and no skill has these words in it.
            is_sure = name == "diff" and found[1].lower() in _ONLY_LABELS
            value = values[name] + (r"|\s+\w" if is_sure else "")
            if not re.match(value, text[found.end() :], re.IGNORECASE):
                continue
        elif in_free_text and found[1].lower() not in (*names, "difficulty"):
            continue
        read += f"{text[done : found.start()]} {name}:"
        done, in_free_text = found.end(), name not in _SHORT_VALUES
    return read + text[done:]
