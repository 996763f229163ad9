# `always_run`, because pre-commit lists no deleted file, and deleting a schema is a change to check.
- id: evolvent
  name: Event contracts
  description: Stops a commit that breaks an event contract. What only needs a review is left to the pull request.
  entry: evolvent check --staged
  args: [--reviewed]
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: evolvent-fix
  name: Fix event contracts
  description: Makes the edits that mend a break, and stops the commit so that you can look at them.
  entry: evolvent fix
  # Later hooks would judge what is staged, which does not have the edits yet.
  fail_fast: true
  args: [--reviewed]
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
