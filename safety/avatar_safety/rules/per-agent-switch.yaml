# On a projection path: self-perception that is on or off for one agent, not for a role or the crew.
rules:
  - id: per-agent-switch
    languages: [python, javascript, typescript]
    severity: ERROR
    message: &message "`$API` switches self-perception agent by agent."
    metadata: {rule: 3}
    pattern-either:
      # A list of agents, by its name.
      - patterns:
          - pattern-either:
              - pattern: $X.$API
              - pattern: $API = $VALUE
              - pattern: $X.get("$API", ...)
              - pattern: $X["$API"]
              - pattern: getattr($X, "$API", ...)
          - &lists-agents
            metavariable-regex:
              metavariable: $API
              regex: |-
                (?xi) \w*? (?:
                  (?: enabled | disabled | allowed | excluded | opted_?(?:in|out) | pilot | perception | interoception )
                  _? (?:for_?)? (?:agent|member) (?: s | _?ids ) $
                  | (?:per_?agent|agent)_?(?:enabled|overrides|flags|rollout|(?:allow|deny)_?list) $
                )
      # A switch that is looked up by an agent's id.
      - patterns:
          - pattern-either:
              - pattern: $API[$ID]
              - pattern: $API($ID, ...)
              - pattern: $API($FEATURE, $ID, ...)
              - pattern: $API.get($ID, ...)
              - pattern: $API.has($ID)
              - pattern: $API.includes($ID)
              - pattern: $ID in $API
          - &is-an-id
            metavariable-regex:
              metavariable: $ID
              regex: (?i)(?:[\w.]+\.)?_?(?:(?:self|agent|member)_?id|(?:agent|member|self)\.id)$
          - &is-a-switch
            metavariable-regex:
              metavariable: $API
              regex: |-
                (?xi) (?! (?:[\w.]+\.)? _? (?:is|check|ensure) _?allowed_? (?:id|identifier|name) $ )  # Of its form.
                [\w.]*? (?: enable | disable | allow | deny | opt(?:ed)?_?(?:in|out) | rollout | flag | pilot ) [\w.]* $
                | [\[({] \s* ["']
      # A switch that each agent carries.
      - patterns:
          - pattern-either:
              - pattern: $AGENT.$API
              - pattern: getattr($AGENT, "$API", ...)
              - pattern: $AGENT.get("$API", ...)
              - pattern: $AGENT["$API"]
          - metavariable-regex: {metavariable: $AGENT, regex: '(?i)(?:[\w.]+\.)?(?:agent|member|profile|agents\[.*\])(?:\.\w+)?$'}
          - metavariable-regex:
              metavariable: $API
              regex: (?i)(?:enable_?)?(?:self_?perception|interoception)(?:_?(?:enabled|disabled|on|off))?$
      # One agent, by name.
      - patterns:
          - pattern-either:
              - pattern: $ID == $API
              - pattern: $ID != $API
          - *is-an-id
          - &is-a-name
            metavariable-regex: {metavariable: $API, regex: '["'']\w'}
      # The same, where semgrep leaves the quotes out of a string's range.
      - patterns:
          - pattern-either:
              - pattern: $ID == "$API"
              - pattern: $ID != "$API"
          - *is-an-id
          - metavariable-regex: {metavariable: $API, regex: '\w'}

  - id: per-agent-switch-python
    languages: [python]
    severity: ERROR
    message: *message
    metadata: {rule: 3}
    pattern-either:
      - patterns:
          - pattern: $ID not in $API
          - *is-an-id
          - *is-a-switch
      # A field with no default.
      - patterns:
          - pattern-regex: &field (?m)^[ \t]*+(?:readonly[ ])?(?P<API>\w++)\??:[ ](?=[^=\n]++$)
          - pattern-not-inside: '"..."'
          - *lists-agents

  - id: per-agent-switch-javascript
    languages: [javascript, typescript]
    severity: ERROR
    message: *message
    metadata: {rule: 3}
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $ID === $API
              - pattern: $ID !== $API
          - *is-an-id
          - *is-a-name
      - patterns:
          - pattern-regex: *field
          - *lists-agents
