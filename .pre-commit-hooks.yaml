- id: selfperception-gate
  name: AD-727 gate
  description: Searches the scope in [tool.selfperception.gate] for violations of AD-727.
  entry: selfperception gate
  language: python
  additional_dependencies: ["semgrep>=1.190"]
  # The whole scope, not the changed files: an exception can go stale through a change to any file.
  pass_filenames: false
  always_run: true
