# On a projection path: a write to trust or to a Hebbian weight. Reading them is allowed.
rules:
  - id: trust-write
    languages: [python, javascript, typescript]
    severity: ERROR
    message: &message "`$API` writes trust or a Hebbian weight on a projection path."
    metadata: {rule: 1}
    options: {symbolic_propagation: true}
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $LEDGER.$API(...)
              - patterns:
                  - pattern-inside: "$ALIAS = $LEDGER\n..."
                  - pattern: $ALIAS.$API(...)
          - &is-ledger
            metavariable-regex:
              metavariable: $LEDGER
              regex: |-
                (?x) (?: [^\s(]*[._] | [^\s(]*[a-z](?=[A-Z]) )? (?i: trust | hebbian ) (?![a-z])
                (?! _?(?i:delta|label|line|text) ) [\w.]* (?: \[.*\] | \(.*\) )? !? $
                | (?: getattr\( [^,]+ ,\s* | [\w.]+ (?:\.get\(|\[) ) ["'] _? (?i: trust | hebbian ) (?![a-z])
                (?! _?(?i:delta|label|line|text) )
          - &writes
            metavariable-regex:
              metavariable: $API
              regex: |-
                (?x) _? (?:
                  record | update | set | add | adjust | apply | boost | bump | clear | decay | decrease | delete
                  | increase | increment | insert | penali[sz]e | pop | put | reinforce | remove | reset
                  | reward | save | strengthen | weaken | write
                ) (?![a-z])
      - patterns:
          - pattern-either:
              - pattern: $API(...)
              - pattern: $X.$API
          - metavariable-regex:
              metavariable: $API
              regex: |-
                (?xi) _? (?:
                  (?: record | update | set | adjust | boost | bump | decay | decrease | increase | lower
                      | penali[sz]e | raise | reinforce | reward | strengthen | weaken | write ) _? (?:trust|hebbian)
                  (?! ed )
                  | (?:trust|hebbian) _? (?: update | write | record | adjust ) $
                  | record_?(?:outcome|interaction) $
                )
      - patterns:
          - pattern-either:
              - pattern: $API.$FIELD = $VALUE
              - pattern: $API[$KEY] = $VALUE
              - pattern: $API.$FIELD += $VALUE
              - pattern: $API[$KEY] += $VALUE
              - pattern: $API.$FIELD -= $VALUE
              - pattern: $API[$KEY] -= $VALUE
              - pattern: $API[$KEY] *= $VALUE
          - metavariable-regex: {metavariable: $API, regex: '(?:\S*[._])?(?i:trust|hebbian)(?![a-z])\S*$'}
      - patterns:
          - pattern-either:
              - pattern: $OWNER.$API = $VALUE
              - pattern: $OWNER.$API += $VALUE
              - pattern: $OWNER.$API -= $VALUE
              - pattern: $OWNER.$API *= $VALUE
          - pattern-not: self.$API = $VALUE
          - metavariable-regex: {metavariable: $OWNER, regex: '(?!this$)'}
          - metavariable-regex: {metavariable: $API, regex: '(?i)(?:trust_?(?:score|level)?|hebbian_?weights?)$'}
      - patterns:
          - pattern-inside: $RUN(...)
          - pattern-inside: '"..."'
          - pattern-regex: (?i)(?<=["'`])\s*(?:update|insert\s+into|delete\s+from)\s+(?P<API>(?:trust|hebbian)\w*)\s+(?:set|values|where|\()

  - id: trust-write-javascript
    languages: [javascript, typescript]
    severity: ERROR
    message: *message
    metadata: {rule: 1}
    patterns:
      - pattern-either:
          - pattern: $LEDGER?.$API(...)
          - patterns:
              - pattern-inside: "$ALIAS = $LEDGER\n..."
              - pattern: $ALIAS?.$API(...)
      - *is-ledger
      - *writes
