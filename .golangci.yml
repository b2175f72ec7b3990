version: "2"
run:
  timeout: 15m
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - misspell
    - unconvert
    - usestdlibvars
  settings:
    misspell:
      ignore-rules:
        - thrid # X-GM-THRID
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
