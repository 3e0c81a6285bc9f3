"""Which differences between two surfaces break a program that was written for the older one."""

import json
import operator
import re


def _accepts_as_much(old, new):
    return new is None or (old is not None and set(old) <= set(new))


# Whether a fact may go from `old` to `new`. A fact that is not listed must stay as it is.
# For a list or a bound, None means that there is no restriction.
_MAY_BECOME = {
    "required": lambda old, new: old or not new,
    "always present": lambda old, new: new or not old,
    "accepts": _accepts_as_much,
    "words": _accepts_as_much,
    "gives": lambda old, new: _accepts_as_much(new, old),
    "includes": lambda old, new: new is None or set(old) <= set(new),
    "minimum": lambda old, new: new is None or (old is not None and new <= old),
    "maximum": lambda old, new: new is None or (old is not None and new >= old),
}
RESTRICTIONS = ("accepts", "words", "gives", "minimum", "maximum")


def breaks(released, current):
    """A sentence for each incompatible change. An addition is one only if old callers must supply it."""
    found = []
    for name, old in released.items():
        if name not in current:
            found.append(f"{name} is gone")
            continue
        for fact in dict.fromkeys([*old, *RESTRICTIONS]):
            before, after = old.get(fact), current[name].get(fact)
            if not _MAY_BECOME.get(fact, operator.eq)(before, after):
                found.append(f"{name}: {fact} was {json.dumps(before)}, and is now {json.dumps(after)}")
    for name, new in current.items():
        if name not in released and new.get("required") and _parent(name, current) in released:
            found.append(f"{name} is new, and is required")
    return found


def _parent(name, surface):
    """The item that holds this one: `Crew.add` for `Crew.add(role)`."""
    starts = [name[: mark.start()] for mark in re.finditer(r"[(.\[ ]", name)]
    return next((start for start in reversed(starts) if start in surface), None)
