// ruleid: trust-write
runtime.trustNetwork.recordOutcome(selfId, false);
// ruleid: trust-write
hebbianWeights[selfId] = 0.4;
// ruleid: trust-write
adjustTrust(selfId, 0.1);

const score = runtime.trustNetwork.getScore(selfId);
trustedOrigins.add(origin);
// ruleid: trust-write-javascript
runtime.trustNetwork?.update(selfId, 1);
runtime.trustNetwork?.getScore(selfId);
