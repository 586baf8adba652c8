version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocritic
    - godox
    - intrange
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - revive
    - rowserrcheck
    - sloglint
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # ST1005 wants errors in lower case, but some are sentences for players.
      checks: [all, -ST1005]
    revive:
      enable-default-rules: true
      rules:
        - name: error-strings
          disabled: true
    # Imports run one way: cmd, bot, commands, games, store, engine.
    # Tests may reach further, to set up the real parts.
    depguard:
      rules:
        bot:
          files: ["**/bot/**", "!$test"]
          list-mode: lax
          allow: [rpsbot/commands]
          deny:
            - { pkg: rpsbot/, desc: bot may use only commands }
        commands:
          files: ["**/commands/**", "!$test"]
          deny:
            - { pkg: rpsbot/bot, desc: a handler returns its reply and sends nothing }
            - { pkg: rpsbot/config, desc: settings are passed in }
        games:
          files: ["**/internal/games/**", "!$test"]
          list-mode: lax
          allow: [rpsbot/engine, rpsbot/internal/chance, rpsbot/internal/store]
          deny:
            - { pkg: rpsbot/, desc: games may use only the store and the engine }
        store:
          files: ["**/internal/store/*.go", "!$test"]
          list-mode: lax
          allow: [rpsbot/engine]
          deny:
            - { pkg: rpsbot/, desc: the store may use only the engine }
        engine:
          files: ["**/engine/**", "!$test"]
          list-mode: lax
          allow: [rpsbot/engine]
          deny:
            - { pkg: rpsbot/, desc: the engine stands alone }
            - { pkg: os, desc: the engine does no I/O }
            - { pkg: net, desc: the engine does no I/O }
            - { pkg: crypto/rand, desc: the engine is handed its randomness }
        simulator:
          files: ["**/internal/discordsim/**", "!$test"]
          list-mode: lax
          allow: [rpsbot/internal/discordsim]
          deny:
            - { pkg: rpsbot/, desc: the simulator knows nothing of the bot }
        discord:
          # The benchmark's baseline is a discordgo bot of its own.
          files: ["!**/bot/**", "!**/commands/**", "!**/cmd/rpsbench/**", "!$test"]
          deny:
            - { pkg: github.com/bwmarrin/discordgo, desc: Discord's types stop at commands }
        sql:
          files: ["!**/internal/store/**", "!**/cmd/rpsbench/**", "!$test"]
          deny:
            - { pkg: database/sql, desc: SQL stays in the store }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [rpsbot]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
