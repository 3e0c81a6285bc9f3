// ruleid: per-agent-switch-javascript
if (selfId === "scout_2") hide();
// ruleid: per-agent-switch
if (allowed.has(selfId)) show();
// ruleid: per-agent-switch
const some = config.enabledAgentIds;

if (config.enabledRoles.includes(agent.role)) show();
if (typeof selfId === "string") show();
interface Settings {
  // ruleid: per-agent-switch-javascript
  enabledAgents?: string[];
  enabledRoles: string[];
}
