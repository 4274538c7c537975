"""What the walk's rounds come to, worst first."""

import re
from collections import defaultdict
from statistics import median

from bot.ui.pages import PAGES, SCREEN

WORST = 12
# These read or write all of a campaign, or of its cast or its pack,
# so they take longer in a large one. Their holds count.
WHOLE = re.compile(r": (/campaign (export|import|delete|pack)|press \^(Erase|Delete)|opening)")
MOST_WORK, MOST_HOLD = 3, 100  # the targets: times a new campaign's, and milliseconds


class Figures:
    def __init__(self):
        self.new, self.large, self.first = (defaultdict(list) for _ in range(3))
        self.refusals, self.errors, self.megabytes = {}, 0, 0

    def add(self, game, walkers, errors, megabytes):
        self.megabytes = max(self.megabytes, megabytes)
        self.errors += errors
        for walker, costs in zip(walkers, (self.first, self.new, self.large), strict=True):
            for label, each in walker.costs.items():
                costs[f"{game}, {label}"] += each
            self.refusals |= {f"{game}, {label}": why for label, why in walker.refusals.items()}

    def lines(self):
        both = [label for label in self.large if label in self.new]
        work = {label: (_work(self.new[label]), _work(self.large[label])) for label in both}
        whole = {label: work.pop(label) for label in both if WHOLE.search(label)}
        ratios = {label: large / new for label, (new, large) in work.items()}
        yield "Deeds timed in both campaigns", len(both)
        yield (
            "Processor time, large against new: the median deed",
            f"{median(ratios.values()):.2f}x",
        )
        for limit in (1.5, MOST_WORK):
            yield f"Deeds over {limit}x", sum(ratio > limit for ratio in ratios.values())
        for label in _worst(ratios, MOST_WORK):
            new, large = work[label]
            yield f"  {label} ", f"{ratios[label]:.1f}x, {new:.1f} and {large:.1f} ms"
        yield "Jobs on a whole campaign, new and large", len(whole)
        for label, (new, large) in whole.items():
            yield f"  {label} ", f"{new:.0f} and {large:.0f} ms"
        yield "Peak memory", f"{self.megabytes:.0f} MB"
        yield from self._holds()
        yield from self._requests()
        for label in sorted(self.refusals.keys() - set(both)):
            yield f"Never carried out: {label} ", self.refusals[label][:200]
        opened = {
            each.lower() for each in re.findall(r"(?:the screen|press) (.+)", "\n".join(both))
        }
        screens = {name.partition(":")[2] for name in PAGES if name.startswith(f"{SCREEN}:")}
        yield "Screens of the panel never opened", ", ".join(sorted(screens - opened)) or "none"
        yield "Errors", self.errors

    def _holds(self):
        holds = defaultdict(float)
        for costs in (self.first, self.new, self.large):
            for label, each in costs.items():
                holds[label] = max(holds[label], *(cost.hold for cost in each))
        for limit in (50, MOST_HOLD):
            over = sum(hold > limit for hold in holds.values())
            yield f"Deeds that ever held the event loop for over {limit} ms", over
        for label in _worst(holds, MOST_HOLD):
            yield f"  {label} ", f"{holds[label]:.0f} ms"

    def _requests(self):
        plain = {
            label: max((cost.requests for cost in each if not cost.has_file), default=0)
            for label, each in self.large.items()
        }
        more = {label: requests for label, requests in plain.items() if requests > 1}
        yield "Deeds whose answer was not the first request, files aside", len(more)
        for label, requests in more.items():
            yield f"  {label} ", requests


def _work(costs):
    return median(cost.work for cost in costs)


def _worst(figures, limit):
    """All that are over the limit, or else the worst few."""
    ranked = sorted(figures, key=figures.get, reverse=True)
    return ranked[: max(WORST, sum(figure > limit for figure in figures.values()))]
