"""Prints each figure beside its target, and ends with an error if any was missed."""

import statistics
import sys


class Targets:
    def __init__(self):
        self._missed = 0

    def at_most(self, name, figure, target):
        self._judge(name, figure, f"at most {target:g}", figure <= target)

    def at_least(self, name, figure, target):
        self._judge(name, figure, f"at least {target:g}", figure >= target)

    def finish(self):
        sys.exit(bool(self._missed))

    def _judge(self, name, figure, target, met):
        self._missed += not met
        print(f"{name}: {figure:.3g} (target: {target}){'' if met else '  MISSED'}", flush=True)


def p95(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def check_ceilings(figures):
    """Each is a name, a figure and the most that it may be."""
    targets = Targets()
    for figure in figures:
        targets.at_most(*figure)
    targets.finish()
