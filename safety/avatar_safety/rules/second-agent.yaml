# On a projection path: a function that can be told of an agent other than the one that asks.
rules:
  - id: second-agent-python
    languages: [python]
    severity: ERROR
    message: &message The parameter `$API` names a second agent on a projection path.
    metadata: {rule: 7}
    pattern-either:
      - patterns:
          - pattern: "def $F(..., $API, ...): ..."
          - focus-metavariable: $API
          - &names-another
            metavariable-regex:
              metavariable: $API
              regex: |-
                (?xi) (?:
                  (?: an?other | other | peer | target | subject | observed | crewmate | second | their )
                  _? (?: (?:agent|member|crew)s? (?:_?ids?)? | ids? )
                  | (?: other | peer | crewmate ) _? (?: profile | snapshot )
                  | peers? | crewmates? | (?:agent|member) (?: s | _?ids )
                ) $
      - patterns:
          - pattern: "def $F(..., $FIRST, ..., $API, ...): ..."
          - focus-metavariable: $API
          - &first-is-an-id
            metavariable-regex:
              metavariable: $FIRST
              regex: &id (?i)(?:(?:self|own|observer|viewer|caller|(?:\w+_)?(?:agent|member))_?id|agent_?[ab12])$
          - &second-is-an-id
            metavariable-regex: {metavariable: $API, regex: *id}

  - id: second-agent-javascript
    languages: [javascript, typescript]
    severity: ERROR
    message: *message
    metadata: {rule: 7}
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: function (..., $API, ...) { ... }
              - pattern: function $F(..., $API, ...) { ... }
          - focus-metavariable: $API
          - *names-another
      - patterns:
          - pattern-either:
              - pattern: function (..., $FIRST, ..., $API, ...) { ... }
              - pattern: function $F(..., $FIRST, ..., $API, ...) { ... }
          - focus-metavariable: $API
          - *first-is-an-id
          - *second-is-an-id
      # No AST pattern reaches a name that is destructured in a parameter.
      - patterns:
          - pattern-regex: |-
              (?x) (?<!\\) (?: //.* | /\*(?s:.*?)\*/ | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )(*SKIP)(*F)
              | [{,] \s*+ \K (?P<API>\w++) (?= \s*+[,:=}] ) (?= [^(){};]*+ \} [^();]*+ \) (?: : | \s*+(?:=>|\{) ) )
          - *names-another
      - pattern-regex: |-
              (?x) (?<!\\) (?: //.* | /\*(?s:.*?)\*/ | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )(*SKIP)(*F)
              | [{,] \s*+ (?: self | agent | member ) Id \b [^(){};]*? , \s*+ \K (?P<API> (?:self|\w*[aA]gent|\w*[mM]ember) Id ) \b
                (?= [^(){};]*+ \} [^();]*+ \) (?: : | \s*+(?:=>|\{) ) )
