"""Keeps released import paths working after their code has moved.

The project's own code uses the new paths only. Add a row here whenever a released module, function,
class or method moves.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# An old path gives the very same module object as its new one.
MODULES = {
    "bot.game.advancement": "bot.game.narrative.chapter_advances",
    "bot.game.answers": "bot.game.waits.answers",
    "bot.game.blows": "bot.game.bricks.hits",
    "bot.game.bad_apple.builder": "bot.game.party.building",
    "bot.game.builder": "bot.game.party.building",
    "bot.game.caller": "bot.game.core.caller",
    "bot.game.campaign_file": "bot.game.files.campaign_file",
    "bot.game.campaigns": "bot.game.admin.campaigns",
    "bot.game.character_files": "bot.game.files.character_files",
    "bot.game.characters": "bot.game.party.characters",
    "bot.game.checks": "bot.game.rolls.checks",
    "bot.game.claims": "bot.game.waits.claims",
    "bot.game.clock": "bot.game.narrative.clock",
    "bot.game.consistency": "bot.game.files.import_checks",
    "bot.game.contests": "bot.game.waits.opposed_checks",
    "bot.game.creation": "bot.game.party.creation",
    "bot.game.deadlines": "bot.game.waits.deadlines",
    "bot.game.departures": "bot.game.admin.after_erasure",
    "bot.game.documents.skirmish": "bot.game.bricks.documents",
    "bot.game.erasure": "bot.game.admin.erasure",
    "bot.game.experience": "bot.game.bad_apple.experience",
    "bot.game.exporting": "bot.game.files.exporting",
    "bot.game.facts": "bot.game.core.entry_facts",
    "bot.game.free_dice": "bot.game.rolls.free_dice",
    "bot.game.goods": "bot.game.party.inventory",
    "bot.game.history": "bot.game.journal.history",
    "bot.game.importing": "bot.game.files.importing",
    "bot.game.minifig_actions": "bot.game.bricks.minifig_actions",
    "bot.game.minifigs": "bot.game.bricks.minifigs",
    "bot.game.moving": "bot.game.party.transfers",
    "bot.game.notes": "bot.game.narrative.notes",
    "bot.game.orders": "bot.game.waits.standing_orders",
    "bot.game.payroll": "bot.game.narrative.skill_points",
    "bot.game.referee": "bot.game.core.referee",
    "bot.game.report": "bot.game.core.report",
    "bot.game.requests": "bot.game.waits.requests",
    "bot.game.resources": "bot.game.party.resources",
    "bot.game.rolling": "bot.game.rolls.roll_reports",
    "bot.game.roster": "bot.game.core.roster",
    "bot.game.server": "bot.game.core.server",
    "bot.game.settings": "bot.game.admin.settings",
    "bot.game.skirmish": "bot.game.bricks.attacks",
    "bot.game.speech": "bot.game.narrative.speech",
    "bot.game.story": "bot.game.narrative.sessions",
    "bot.game.table": "bot.game.core.table",
    "bot.game.telling": "bot.game.core.journalling",
    "bot.game.turns": "bot.game.waits.turns",
    "bot.game.undo": "bot.game.journal.undo",
    "bot.game.visibility": "bot.game.core.visibility",
    "bot.game.waiting": "bot.game.waits.waiting",
    "bot.game.work": "bot.game.core.unit_of_work",
    "bot.ui.callers": "bot.ui.incoming.callers",
    "bot.ui.cards.blows": "bot.ui.bricks.hit_cards",
    "bot.ui.bad_apple.builder": "bot.ui.cards.building",
    "bot.ui.cards.builder": "bot.ui.cards.building",
    "bot.ui.courier": "bot.ui.outgoing.channel_posts",
    "bot.ui.desk": "bot.ui.incoming.services",
    "bot.ui.drafts": "bot.ui.outgoing.unsent_text",
    "bot.ui.failures": "bot.ui.outgoing.error_cards",
    "bot.ui.gate": "bot.ui.incoming.gate",
    "bot.ui.inline": "bot.ui.incoming.inline_rolls",
    "bot.ui.limiter": "bot.ui.incoming.rate_limit",
    "bot.ui.pasted": "bot.ui.incoming.pasted_options",
    "bot.ui.reply": "bot.ui.outgoing.reply",
    "bot.ui.routes": "bot.ui.incoming.routes",
    "bot.ui.suggest": "bot.ui.incoming.autocomplete",
    "bot.ui.suggest_minifigs": "bot.ui.bricks.gear_suggestions",
    "bot.ui.timers": "bot.ui.outgoing.timers",
    "bot.ui.voices": "bot.ui.outgoing.webhooks",
    "cogs.bad_apple.builder": "cogs.building",
    "cogs.builder": "cogs.building",
    "cogs.experience": "cogs.bad_apple.experience",
    "cogs.minifigs": "cogs.bricks",
}

# What has left a released module, or one of its classes, and where it is now.
_LEVELS = {"LEVELS": "bot.rules.bad_apple.building:LEVELS"}
NAMES = {
    "bot.game.bad_apple.controls": {
        f"build_{step}": f"bot.game.party.builder_controls:build_{step}"
        for step in ("skill", "level", "type", "typed", "story", "told", "afresh", "save")
    },
    "bot.game.claims": {
        "MAX_INSIGHT": "bot.game.bad_apple.xp_claims:MAX_INSIGHT",
        "RECENT_TRIALS": "bot.game.bad_apple.xp_claims:RECENT_TRIALS",
        "Evidence": "bot.game.bad_apple.xp_claims:Evidence",
        "study": "bot.game.bad_apple.xp_claims:study",
        "trial": "bot.game.bad_apple.xp_claims:trial",
        "recent_checks": "bot.game.bad_apple.xp_claims:recent_checks",
        "evidence": "bot.game.bad_apple.xp_claims:evidence",
        "chance_text": "bot.game.bad_apple.xp_claims:chance_text",
    },
    "bot.game.documents": {"skirmish": "bot.game.bricks.documents"},
    "bot.game.resources": {
        "MAX_REWARDS": "bot.game.bad_apple.resting:MAX_REWARDS",
        "rest": "bot.game.bad_apple.resting:rest",
        "reward": "bot.game.bad_apple.resting:reward",
    },
    "bot.ui.bad_apple.builder": _LEVELS,
    "bot.ui.cards.builder": _LEVELS,
    "bot.ui.suggest": {
        "own_checks": "bot.ui.bad_apple.trials:own_checks",
    },
    "cogs.builder": {
        "Builder.take_ready_made": "cogs.welcome:Welcome.take_ready_made",
        "Builder.ask_name": "cogs.welcome:Welcome.ask_name",
        "Builder.start": "cogs.welcome:Welcome.start",
    },
    "cogs.experience": {
        "Experience.settle": "cogs.claims:Claims.settle",
        "Experience.view_claim": "cogs.claims:Claims.view_claim",
        "Experience.draw_claim": "cogs.claims:Claims.draw_claim",
        "Experience.xp": "cogs.sheets:Sheets.xp",
        "Experience.draw_ledger": "cogs.sheets:Sheets.draw_ledger",
    },
    "cogs.resources": {
        "Resources.rest": "cogs.bad_apple.resting:Resting.rest",
        "Resources.reward": "cogs.bad_apple.resting:Resting.reward",
    },
}


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MODULES:
            return ModuleSpec(fullname, _Loader(None))
        spec = PathFinder.find_spec(fullname, path) if fullname in NAMES else None
        if spec:
            spec.loader = _Loader(spec.loader)
        return spec


class _Loader(Loader):
    """Loads a moved module from its new path, or another as usual, and adds what has left it."""

    def __init__(self, usual: Loader | None) -> None:
        self._usual = usual

    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__
        if self._usual:
            module.__loader__ = self._usual
            self._usual.exec_module(module)
        else:
            module = sys.modules[path] = import_module(MODULES[path])
        if path in NAMES:
            _forward(module, NAMES[path])


def _forward(module: ModuleType, moved: dict[str, str]) -> None:
    """Each is imported only when it is asked for, so shared code still loads no game."""

    def missing(name: str) -> Any:
        if name not in moved:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return resolve_name(moved[name])

    vars(module)["__getattr__"] = missing
    for name, target in moved.items():
        owner, _, method = name.rpartition(".")
        if owner:
            setattr(getattr(module, owner), method, _MovedMethod(target))


class _MovedMethod:
    def __init__(self, target: str) -> None:
        self._target = target

    def __get__(self, instance: object, owner: type) -> Any:
        method = resolve_name(self._target)
        return method.__get__(instance, owner) if hasattr(method, "__get__") else method


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
