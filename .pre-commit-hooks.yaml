- id: rulewright-check
  name: Check rulesets
  description: Reports every error and warning in the rulesets and scenarios.
  entry: rulewright check --strict
  language: python
  types: [yaml]
- id: rulewright-test
  name: Test rulesets
  description: Runs the examples of rulesets, and the scenarios that expect something.
  entry: rulewright test
  language: python
  types: [yaml]
