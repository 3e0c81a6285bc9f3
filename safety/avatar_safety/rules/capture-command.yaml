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
        backstop, capture-website, chromedriver, codeceptjs, cutycapt, cypress, desktop-capture, edgedriver,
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
          | shot-scraper | wkhtmltoimage | cutycapt | gowitness | pageres | capture-website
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
              regex: ^(?!\w?["'`]?(?:echo|git|grep|rg|which)[ ][^;&|$]*$|.*\buninstall\b)
      # Taint does not follow a list from the top of a module into its functions.
      - patterns:
          - pattern-either:
              - pattern-inside: "$LIST = [..., $TEXT, ...]\n..."
              - pattern-inside: "$LIST = (..., $TEXT, ...)\n..."
          - pattern-not-inside: "$LIST = ['=~/^(git|grep|rg)$/', ...]\n..."
          - *holds-command
          - pattern: $LIST
    pattern-propagators:
      - {pattern: $LIST.append($ITEM), from: $ITEM, to: $LIST}
      - {pattern: $LIST.extend($ITEM), from: $ITEM, to: $LIST}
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
                  (?:run|exec|spawn|posix_spawn|create_subprocess)\w* | Popen | check_(?:call|output)
                  | eval | system | sh | shell | cmd | call | install | fork | \$ | Command
                )$

  - id: capture-command-javascript
    languages: [javascript, typescript]
    severity: ERROR
    message: *message
    metadata: *about
    mode: taint
    options: *options
    pattern-sources:
      - patterns:
          - pattern-either:
              - pattern: '"..."'
              - pattern: "`...`"
          - pattern-not-inside: $RUN("=~/^(echo|git|grep|rg|which)$/", ...)
          - pattern: $TEXT
          - *holds-command
          - *does-not-only-print
      - patterns:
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
      - *by-its-name

  - id: capture-command-unparsed
    languages: [regex]
    paths: {include: ["*.unparsed"]}
    severity: ERROR
    message: *message
    metadata: *about
    pattern-regex: *command
