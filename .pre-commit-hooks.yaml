# For https://pre-commit.com. It runs the openwolf on your PATH; docs/rules.md shows the set-up.
- id: openwolf-check
  name: openwolf check
  description: Refuses a commit that breaks a rule in .wolf/cerebrum.md.
  entry: openwolf check --staged
  language: system
  pass_filenames: false
  always_run: true
