name: Evolvent
description: A merge gate for event contracts. It blocks changes that break consumers or replay, and says how to fix them.
branding:
  icon: shield
  color: purple

inputs:
  github-token:
    description: >-
      Needs `contents: read`, `pull-requests: write` to comment and to keep approvals, and `issues: write` for labels and reminders.
      Teams as approvers need an App token or a personal token that can read the organization's members.
    required: false
    default: ${{ github.token }}
  repositories-token:
    description: >-
      Reads the private repositories that the policy links or extends, and needs `contents: read` on them. Public ones need no token.
    required: false
  approval-key:
    description: A secret that seals stored approvals, so that no other workflow can forge one.
    required: false
  usage:
    description: A file that holds the output of `kafka-consumer-groups --describe --all-groups`, for live groups and lag.
    required: false
  deployed:
    description: >-
      The branch, tag or commit that runs. With it, any run but a pull request's or the merge queue's asks whether its
      commit may go out, as a release or a rollback.
    required: false
  deploying:
    description: With `deployed`, the branch, tag or commit that is to go out, where that is not the run's own commit.
    required: false
  approve:
    description: With `deployed`, the fingerprints of findings that may go out anyway, separated by commas or spaces.
    required: false
  include:
    description: Folders outside git that serve references and are not judged, one a line, such as the output of `buf export`.
    required: false
  generated-base:
    description: A folder with the schemas that your build wrote for the base. They are judged like files of the repository.
    required: false
  generated-head:
    description: The same for the head. Run the pull request's build in a job of its own, which holds no write token.
    required: false
  suggestions:
    description: With `false`, edits are shown in the comment only, and not posted as review suggestions.
    required: false
    default: "true"
  dry-run:
    description: With `true`, the reminders say what they would do and change no issue. The gate ignores it.
    required: false
    default: "false"

outputs:
  verdict:
    description: "`pass`, `blocked` or `could-not-check`."
  classification:
    description: "The worst finding: `none`, `safe`, `dangerous` or `breaking`."
  report-path:
    description: The file that holds the whole report, as JSON.

runs:
  using: node24
  main: dist/action.js
