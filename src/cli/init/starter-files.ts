// What `init` writes.
import type { Habit, Proposal } from '../../commands/proposals.js';
import { renderPolicyLines } from '../../outputs/policy-lines.js';

export const workflowText = (action: string): string => `name: Evolvent

# No path filter: a required check that does not run would stay pending.
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  merge_group:
  schedule:
    - cron: "23 7 * * *"
  workflow_dispatch:
    inputs:
      dry-run:
        description: Show the reminders, and change no issue
        type: boolean

permissions: {}

jobs:
  gate:
    name: Event contracts
    if: github.event_name == 'pull_request' || github.event_name == 'merge_group'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
      issues: write # to create the two labels
    steps:
      - uses: actions/checkout@v7
      - uses: ${action}

  reminders:
    name: Sunset reminders
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    concurrency: evolvent-reminders
    permissions:
      contents: read
      issues: write
    steps:
      - uses: actions/checkout@v7
      - uses: ${action}
        with:
          dry-run: \${{ inputs.dry-run }}
`;

export interface PolicyChoices {
  /** The address of the policy's schema. */
  schema?: string;
  trial?: boolean;
  proposals: readonly Proposal[];
  habit?: Habit;
  accept?: boolean;
}

/** What loosens the defaults is a comment unless it was asked for, so the pull request that adds the gate passes. */
export function policyText({ schema, trial, proposals, habit, accept }: PolicyChoices): string {
  const unless = (isChosen: boolean | undefined, text: string): string => (isChosen ? text : text.replace(/^/gm, '# '));
  const entries = proposals.map(({ condition, entry }) =>
    renderPolicyLines({ contracts: [entry] }).replace('contracts:', `  # If ${condition}:`),
  );
  return [
    ...(schema ? [`# yaml-language-server: $schema=${schema}`] : []),
    '# Old events must always replay, a removal needs notice, and what can hurt needs a review.\nextends: stable',
    `# A trial, in which pull requests only say what would have blocked:\n${unless(trial, 'enforce: false')}`,
    ...(habit ? [`# If ${habit.condition}:\n${unless(accept, renderPolicyLines({ rules: habit.rules }))}`] : []),
    ...(entries.length > 0
      ? [`# Where changes are reported and pass:\n${unless(accept, ['contracts:', ...entries].join('\n'))}`]
      : []),
    EXAMPLES,
  ].join('\n\n');
}

const EXAMPLES = `# Also protect consumers that still run an old schema:
# compatibility:
#   schema: full-transitive

# Who may approve a break. By default, anyone with write access:
# override:
#   approvers: [a-login]

# Files that are no contracts:
# ignore: ["**/fixtures/**"]
`;
