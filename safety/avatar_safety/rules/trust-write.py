from crew.trust import record_outcome as note


def writes(runtime, agent, self_id, db):
    # ruleid: trust-write
    runtime.trust_network.record_outcome(self_id, success=False)
    # ruleid: trust-write
    runtime.hebbian_router.strengthen("looks", self_id)
    ledger = runtime.trust_network
    # ruleid: trust-write
    ledger.update(self_id, -0.1)
    # ruleid: trust-write
    update_trust(self_id, 0.1)
    # ruleid: trust-write
    note(self_id)
    # ruleid: trust-write
    runtime.hebbian_weights[self_id] += 0.1
    # ruleid: trust-write
    runtime.trust[self_id].alpha = 2
    # ruleid: trust-write
    agent.trust_score -= 0.05
    # ruleid: trust-write
    db.execute("UPDATE trust SET beta = beta + 1")


def near_misses(runtime, snapshot, self_id, lines):
    """Never calls trust_network.record_outcome()."""
    score = runtime.trust_network.get_score(self_id)
    trust_delta = snapshot.trust_delta
    lines.append(f"trust: {score}")
    trusted_hosts.add("localhost")
    untrusted.update(lines)
    log.info("update trust later")
    return {"trust": trust_delta}


class Projector:
    def __init__(self, trust):
        self.trust = trust


def by_name(runtime, self_id):
    network = getattr(runtime, "trust_network", None)
    network.get_score(self_id)
    # ruleid: trust-write
    network.update(self_id, 1)
    hosts = getattr(runtime, "trusted_hosts", None)
    hosts.add("localhost")
