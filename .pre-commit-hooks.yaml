- id: rulewright-check
  name: Check rulesets
  description: Reports every error and warning in the rulesets and scenarios.
  entry: rulewright check --strict
  language: python
  # As in a folder, hidden files such as workflows are left out. With `exclude` for that, a
  # user's own `exclude` would bring them back.
  files: &rules '(?i)^(?!(.*/)?\.).*\.ya?ml$'
  # In one run, a base that several files extend has its faults once.
  require_serial: true
- id: rulewright-test
  name: Test rulesets
  description: Runs the examples of rulesets, and the scenarios that expect something.
  entry: rulewright test
  language: python
  files: *rules
  require_serial: true
