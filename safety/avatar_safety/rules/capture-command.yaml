# Commands that start a browser driver, or a browser that is told to take a picture.
rules:
  - id: capture-command-shell
    languages: [regex]
    paths: {include: ["*.commands"]}
    severity: ERROR
    message: &message "`$API` drives a browser, or takes a picture of a page or screen."
    metadata: &about
      rule: 5
      words: [
        appium, backstop, capture-website, chromedriver, codeceptjs, cutycapt, cypress, desktop-capture, edgedriver,
        geckodriver, gowitness, nightwatch, pageres, patchright, phantomjs, playwright, print-to-pdf,
        puppeteer, pyppeteer, safaridriver, screenshot, selenium, shot-scraper, testcafe, wdio, webdriver,
        wkhtmltoimage,
      ]
    pattern-regex: &command |-
      (?x) (?|
        (?:
          # Where a program or a package stands: first, after a launcher, or before a subcommand.
          (?: ^ | [;&|("'`] | \$\S*+[ ] ) [ ]*+ (?:\w+=\S*+[ ]+)*+
          | (?<![\w-]) (?:
              npx | pnpx | bunx | uvx | dlx | yarn | pnpm | bun | node | exec | run | install | add | i | -m | -jar
              | sudo | nohup | env | time | timeout | xvfb-run | xargs | cross-env | start | import | from
            ) [ ]+ (?: (?: -\S*+ | \d\S*+ | \w+=\S*+ | \{\S*+ ) [ ]+ )*+
          | (?<=[ ]) (?= \S++ [ ]+ (?: install | test | screenshot | pdf | codegen | open | run | --\w ) )
        )
        (?: [\w@.~${}/-]* [-/] )? (?P<API>
          playwright | patchright | puppeteer | pyppeteer | selenium | cypress | webdriver | wdio
          | (?:chrome|gecko|msedge|safari)driver | nightwatch | testcafe | codeceptjs | backstop | phantomjs
          | shot-scraper | wkhtmltoimage | cutycapt | gowitness | pageres | capture-website | appium
        )
        (?= (?: io | base | [-/][\w/-]*+ )? (?: [\d.]*\.(?:exe|cmd|jar) | (?<=/cli)\.js | \.\w+_api )?
            (?! [\w/-] | \.\w | : [ ] | [ ]+ (?:is|isn|was|has|and|or|not|must|should|cannot|failed)\b ) )
      |
        (?<![^\s"'`]) (?P<API> --?screenshot | --print-to-pdf | --auto-select-desktop-capture-source ) (?![\w-])
      )

  - id: capture-command-python
    languages: [python]
    severity: ERROR
    message: *message
    metadata: *about
    mode: taint
    options: &options {symbolic_propagation: true, taint_assume_safe_comparisons: true}
    pattern-sources:
      - patterns:
          # This lets semgrep skip the rule, our slowest, for a file that was staged for another rule's word.
          - &file-names-one
            pattern-inside:
              pattern-regex: |-
                (?xs) \A (?= .*? (?:
                  playwright | patchright | puppeteer | pyppeteer | selenium | cypress | webdriver | wdio | appium
                  | chromedriver | geckodriver | edgedriver | safaridriver | nightwatch | testcafe | codeceptjs
                  | backstop | phantomjs | shot-scraper | wkhtmltoimage | cutycapt | gowitness | pageres
                  | capture-website | -screenshot | print-to-pdf | desktop-capture
                ) ) .*
          - pattern-either:
              - pattern-inside: '"..."'
              - pattern-inside: f"..."
          - pattern-not-inside: '["=~/^(echo|git|grep|rg|which)$/", ...]'
          - pattern-not-inside: '[..., "uninstall", ...]'
          - pattern: $TEXT
          - &holds-command
            metavariable-pattern:
              metavariable: $TEXT
              pattern-regex: *command
          - &does-not-only-print
            metavariable-regex:
              metavariable: $TEXT
              regex: ^(?!\w?["'`]?(?:echo|git|grep|rg|which)[ ][^;&|$\n]*$|[^;&|\n]*\buninstall\b[^;&|\n]*$)
      # Taint does not follow a list from the top of a module into its functions.
      - patterns:
          - *file-names-one
          - pattern-either:
              - pattern-inside: "$LIST = [..., $TEXT, ...]\n..."
              - pattern-inside: "$LIST = (..., $TEXT, ...)\n..."
          - pattern-not-inside: "$LIST = ['=~/^(git|grep|rg)$/', ...]\n..."
          - *holds-command
          - pattern: $LIST
    pattern-propagators:
      - {pattern: $LIST.append($ITEM), from: $ITEM, to: $LIST}
      - {pattern: $LIST.extend($ITEM), from: $ITEM, to: $LIST}
      - {pattern: '$LIST.insert($AT, $ITEM)', from: $ITEM, to: $LIST}
    pattern-sinks:
      - pattern: subprocess.$RUN(...)
      - pattern: os.system(...)
      - pattern: os.popen(...)
      - pattern: asyncio.create_subprocess_exec(...)
      - pattern: asyncio.create_subprocess_shell(...)
      - &by-its-name
        patterns:
          - pattern: $RUN(...)
          - metavariable-regex:
              metavariable: $RUN
              regex: |-
                (?x) (?:.*\.)? _? (?:
                  (?:spawn|posix_spawn|create_subprocess|execa|execFile)\w* | exec(?:Sync|Async|[lv]p?e?)
                  | (?:run|exec|execute)_?(?i:cmd|command|shell|process|subprocess|cli|tool)\w*
                  | Popen | check_(?:call|output) | system | sh(?:\.\w+)? | shell | cmd | fork | \$ | Command
                )$
                # A database, a regular expression and an agent have these too.
                | (?:
                  (?: .*\. )? (?: self | this | c | cp | ctx | sp | sh | exec | Deno | window | require\(.*\)
                                | \w*(?i:process|proc|shell|shelljs|session|container|ssh) ) \.
                )? _? (?: run | run_install | exec | eval | call | install ) $

  - id: capture-command-javascript
    languages: [javascript, typescript]
    severity: ERROR
    message: *message
    metadata: *about
    mode: taint
    options: *options
    pattern-sources:
      - patterns:
          - *file-names-one
          - pattern-either:
              - pattern: '"..."'
              - pattern: "`...`"
          - pattern-not-inside: $RUN("=~/^(echo|git|grep|rg|which)$/", ...)
          - pattern: $TEXT
          - *holds-command
          - *does-not-only-print
      - patterns:
          - *file-names-one
          - pattern-inside: "$LIST = [..., $TEXT, ...]; ..."
          - *holds-command
          - pattern: $LIST
    pattern-propagators:
      - {pattern: '$LIST.push(..., $ITEM, ...)', from: $ITEM, to: $LIST}
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern-inside: 'import {$NAME as $RUN} from "=~/child_process|execa/"; ...'
              - pattern-inside: 'const {$NAME: $RUN} = require("=~/child_process|execa/"); ...'
              - pattern-inside: $RUN = promisify(...); ...
              - pattern-inside: $RUN = $UTIL.promisify(...); ...
          - pattern: $RUN(...)
      - patterns:
          - pattern-either:
              - pattern-inside: 'import $MODULE from "=~/.*(child_process|shelljs)/"; ...'
              - pattern-inside: 'import * as $MODULE from "=~/.*(child_process|shelljs)/"; ...'
              - pattern-inside: '$MODULE = require("=~/.*(child_process|shelljs)/"); ...'
          - pattern: $MODULE.exec(...)
      - *by-its-name

  # What reads as a whole command counts where it is written, since a helper or a field hides where it is run.
  - id: capture-command-python-written
    languages: [python]
    severity: ERROR
    message: *message
    metadata: *about
    patterns:
      - pattern-either:
          - pattern-inside: $X = ...
          - pattern-inside: $X += ...
          - pattern-inside: $F(...)
          - pattern-inside: return ...
          - pattern-inside: "[...]"
      - pattern-either:
          - pattern-inside: '"..."'
          - pattern-inside: f"..."
      - pattern-regex: &written |-
          (?x) (?|
            (?:
              # A list or a tuple, up to where a program or a package stands.
              (?: \[ | (?<![\w)\]]) \( ) \s*+ (?! ["'`] (?:echo|git|grep|rg|which) ["'`] ) (?:
                ["'`] (?= [^\s"'`]++ ["'`] \s*+ , \s*+ f?["'`] (?: (?:install|test|screenshot|pdf|codegen|open|run)["'`] | --\w ) )
                | (?: ["'`] (?:yarn|pnpm|bun) ["'`]
                    | (?: [^\[\],]{1,200}+ , \s*+ ){0,8}? ["'`] (?:npx|pnpx|bunx|uvx|-m) ["'`]
                    | (?: [^\[\],]{1,200}+ , \s*+ ){1,8}? ["'`] (?:exec|dlx|run|install|add) ["'`]
                  ) \s*+ , \s*+ (?: ["'`] -[\w-]++ ["'`] \s*+ , \s*+ )*+ f?["'`]
              )
              # A command line that is kept, returned, or given to something that may run it.
              | (?: [ ]=>? | \breturn | (?<![a-z]) (?:run|exec)\w*+\( ) \s*+ f?["'`] (?: [^"'`\n&]{1,200}+ &&[ ] )*? (?:
                (?: npx | pnpx | bunx | uvx | yarn | pnpm | python3?[ ]-m | pip3?[ ]install | npm[ ](?:install|i|exec) )
                [ ] (?: -\S++[ ] )*+
                | (?= [^\s"'`]++ [ ] (?:install|test|screenshot|pdf|codegen|open|run)
                      (?: ["'`] | [ ] (?:[-{$]|http|chrom|firefox|webkit) ) )
              )
            )
            (?: [\w@.~/-]* [-/] )? \K (?P<API>
              playwright | patchright | puppeteer | pyppeteer | selenium | cypress | webdriver | wdio
              | (?:chrome|gecko|msedge|safari)driver | nightwatch | testcafe | codeceptjs | backstop | phantomjs
              | shot-scraper | wkhtmltoimage | cutycapt | gowitness | pageres | capture-website | appium
            ) (?= [ @=>"'`] )
          |
            (?:
              (?: \[ | (?<![\w)\]]) \( ) \s*+ (?! ["'`] (?:echo|git|grep|rg|which) ["'`] )
              (?: [^\[\](),]{1,200}+ (?: \([^()]{0,200}+\) )? , \s*+ ){1,30}? f?["'`]
              | (?: \+= \s*+ \[ | \.(?:append|extend|insert|push|unshift)\( (?:-?\d++,)? \s*+ \[? ) \s*+ f?["'`]
              | (?i: args | flags | argv ) ["']? \s*+ [:=] \s*+ \[ \s*+ f?["'`]
              | (?: [ ]=>? | \breturn | (?<![a-z]) (?:run|exec)\w*+\( ) \s*+ f?["'`] [^\s"'`]++ (?: [ ]-[^\s"'`]++ )*? [ ]
            )
            \K (?P<API> --screenshot | --print-to-pdf | --auto-select-desktop-capture-source ) (?= [="'`] | [ ][-{$] | [ ]\S*[./] )
          )

  - id: capture-command-javascript-written
    languages: [javascript, typescript]
    severity: ERROR
    message: *message
    metadata: *about
    patterns:
      - pattern-either:
          - pattern-inside: '"..."'
          - pattern-inside: "`...`"
      - pattern-regex: *written

  - id: capture-command-unparsed
    languages: [regex]
    paths: {include: ["*.unparsed"]}
    severity: ERROR
    message: *message
    metadata: *about
    pattern-regex: *command
