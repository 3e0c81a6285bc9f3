# ruleid: per-agent-switch
SELF_PERCEPTION_AGENTS = {"counselor_0"}


def switched(self_id, agent, config, flags):
    # ruleid: per-agent-switch
    if self_id in ("counselor_0", "scout_2"):
        return None
    # ruleid: per-agent-switch-python
    if agent.id not in config.allowlist:
        return None
    # ruleid: per-agent-switch
    if self_id == "scout_2":
        return None
    # ruleid: per-agent-switch
    if not agent.self_perception_enabled:
        return None
    # ruleid: per-agent-switch
    if flags.is_enabled("self_perception", self_id):
        return None
    # ruleid: per-agent-switch
    return config.enabled.get(self_id, False)


def near_misses(self_id, agent, config, snapshot, cache):
    if not config.self_perception_enabled or agent.role not in config.enabled_roles:
        return None
    if agent.role in ("counselor", "architect") and snapshot.agent_id != self_id:
        return None
    if self_id == "" or self_id in cache:
        return cache[self_id]
    return profiles.get(self_id)


class Settings:
    """The fields.

    enabled_agents: there is none.
    """

    # ruleid: per-agent-switch-python
    enabled_agents: list[str]
    enabled_roles: list[str]


def by_name(self_id, agent, config):
    if not is_allowed_id(self_id):
        raise ValueError
    getattr(config, "self_perception_enabled", False)
    # ruleid: per-agent-switch
    return getattr(agent, "self_perception_enabled", False)
