"""Which of many differences are more than chance. Tested one by one, some would always seem so."""

from collections.abc import Mapping
from typing import TypeVar

FALSE_ALARMS = 0.05

Name = TypeVar("Name")


def beyond_chance(p_values: Mapping[Name, float]) -> set[Name]:
    """Holm's method: the chance that it picks any that is only luck is at most `FALSE_ALARMS`."""
    ranked = sorted(p_values, key=p_values.__getitem__)
    for place, name in enumerate(ranked):
        if p_values[name] > FALSE_ALARMS / (len(ranked) - place):
            return set(ranked[:place])
    return set(ranked)
