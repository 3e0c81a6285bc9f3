"""Prints what making a first block does. An audit hook cannot be removed, so this runs as a program."""

import json
import sys

from selfperception import AvatarTelemetrySnapshot, parse_profile, project
from selfperception.projector.projection import project_stored

IMPURE = ("time", "datetime", "random", "_random", "posix", "nt")
events, calls = [], []


def note_call(frame, event, function):
    if event == "c_call":
        owner = getattr(function, "__self__", None)
        module = function.__module__ or (owner if isinstance(owner, type) else type(owner)).__module__
        if module in IMPURE:
            calls.append(function.__qualname__)


profile = parse_profile("hair.color: red  outfit.accents: gold")
snapshot = AvatarTelemetrySnapshot(agent_id="me", working_state="idle", mouth_active=False)
stored = profile.model_dump(), snapshot.model_dump()
sys.setprofile(note_call)
sys.addaudithook(lambda event, _: events.append(event))
project("me", profile, snapshot).block(previous_version="0.1.0")
project_stored("me", *stored).block()
seen = list(events)
sys.setprofile(None)
modules = sorted({name.partition(".")[0] for name in sys.modules})
print(json.dumps({"events": seen, "calls": calls, "modules": modules}))
