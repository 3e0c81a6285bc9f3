// ruleid: second-agent-javascript
export function project(selfId: string, targetAgentId?: string) {}
// ruleid: second-agent-javascript
const compare = (selfId: string, agentId: string) => selfId;
class Projector {
  // ruleid: second-agent-javascript
  block(peerId: string) {}
}

export function own(selfId: string, requestId: string) {}
// ruleid: second-agent-javascript
function destructured({ selfId, peerId }: Args) {}
// ruleid: second-agent-javascript
const pair = ({ selfId, agentId }) => selfId;
function alone({ selfId, requestId }: Args) {}
