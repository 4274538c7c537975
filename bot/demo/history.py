"""Makes simcord page forward through a channel's history as Discord does.

After a given message, Discord gives the earliest that follow, and simcord gives the latest. The bot
would take all that lie between for deleted.
"""

import sys
from typing import Any

from simcord.http import router
from simcord.http.routes.messages import get_history


def _history(request: router.RequestContext) -> Any:
    if "after" not in request.params:
        return get_history(request)
    limit, request.params = int(request.params["limit"]), request.params | {"limit": sys.maxsize}
    return get_history(request)[-limit:]


def page_as_discord_does() -> None:
    routes = router._ROUTES["GET"]
    routes[:] = [(path, _history if each is get_history else each) for path, each in routes]
