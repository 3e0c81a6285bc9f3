"""Today's side of `.ci/released`: serves stores to `released_client.py`. The argument is its Python."""

import json
import subprocess
import sys
from pathlib import Path

from selfperception import Crew, InputError, parse_profile, parse_snapshot
from tests.releases.answers import empty_home, serving
from tests.releases.descriptions import nested
from tests.releases.schemas import profile_surface

CLIENT = Path(__file__).with_name("released_client.py")
IDLE = {"snapshot.working_state": "idle", "snapshot.mouth_active": False}


def offered_values():
    """Each word that `selfperception schema` offers, and the ends of each range of numbers."""
    for name, facts in profile_surface().items():
        values = facts.get("words", [])
        if "number" in facts.get("accepts", []):
            values = [facts[end] for end in ("minimum", "maximum") if end in facts]
        for value in values:
            yield {name.removesuffix("[]"): [value] if name.endswith("[]") else value}


def first_accepted(setting, others, agent_id):
    """A profile and a snapshot with this setting: alone, or else with the first other that allows it."""
    for other in ({}, *others):
        given = nested(IDLE | other | setting | {"snapshot.agent_id": agent_id})
        changes = given.get("profile", {})
        try:
            return changes, parse_profile(changes), parse_snapshot(given["snapshot"])
        except InputError:
            continue
    return None


def add_members(crew):
    """One for each offered value, with what it takes to check that member from another process."""
    settings, members = list(offered_values()), []
    for number, setting in enumerate(settings):
        agent_id = f"member_{number}"
        if not (accepted := first_accepted(setting, settings, agent_id)):
            print(f"Skipped, because today's code refuses it: {setting}")
            continue
        changes, profile, snapshot = accepted
        crew.add(agent_id, role="scout", profile=profile)
        assert crew.ingest(snapshot).accepted == 1, setting
        crew.peers(agent_id).set_consent(True)
        # A second member has the default look, and proposes the setting.
        crew.add(f"{agent_id}_proposer", role="scout")
        crew.peers(f"{agent_id}_proposer").set_consent(True)
        members.append(
            {
                "id": agent_id,
                "setting": setting,
                "changes": changes,
                "token": crew.create_token("agent", agent_id),
                "proposer": crew.create_token("agent", f"{agent_id}_proposer"),
                "block": crew.member(agent_id).self_block(),
                "observation": crew.peers(f"{agent_id}_proposer").observe(agent_id),
            }
        )
    return members


def main(released_python):
    def released(step, **facts):
        # With -I the release sees its own packages, and never today's through PYTHONPATH.
        given = json.dumps(facts | {"todays_python": sys.executable})
        subprocess.run([released_python, "-I", CLIENT, step], input=given, text=True, check=True)

    with empty_home(), Crew.open("crew.db", create=True) as crew:
        for feature in ("self", "peers"):
            crew.set_rollout(feature, "crew")
        tokens = {"captain": crew.create_token("captain")}
        for role in ("counselor", "architect", "cook"):
            crew.add(role, role=role)
            tokens[role] = crew.create_token("agent", role)
        members = add_members(crew)
        with serving() as url:
            released("every_word", url=url, tokens=tokens, members=members)
            released("every_method", url=url, tokens=tokens)
    with empty_home():
        released("write_store")
        with serving() as url:
            released("read_store", url=url)


if __name__ == "__main__":
    main(sys.argv[1])
