import { policyFile } from './examples.js';
import type { Rules } from './rule.js';

export const policyRules = {
  'policy-changed': {
    summary: 'The policy was added, repaired or made no looser',
    explanation: 'The policy is read from the base branch, so the new one applies from the next pull request on.',
    floor: 'safe',
    example: { before: policyFile('extends: stable'), after: policyFile('extends: strict') },
  },
  'policy-loosened': {
    summary: 'The policy lets more through',
    explanation:
      'A weaker mode, a new ignore, a lower rule level or more approvers opens the gate for every later pull request, and so does a first policy that is looser than the defaults, or moving a contract to a folder with looser settings. So may a change of the shared policy or the linked repositories that it names. That needs a review under every policy.',
    floor: 'dangerous',
    aboutGate: true,
    review: 'always',
    fixed: true,
    example: { before: policyFile('extends: strict'), after: policyFile('extends: strict\nignore: [legacy/**]') },
  },
  'policy-invalid': {
    summary: 'The policy cannot be read, or loosens a locked one',
    explanation:
      'With no valid policy nobody knows what the gate should let through, so this is the one finding that no override lifts. The pull request that repairs the policy is judged by the last valid one, and can merge. A policy is also invalid when it newly loosens a locked policy that it extends, or leaves one in another repository.',
    floor: 'breaking',
    final: true,
    fixed: true,
    example: { before: {}, after: policyFile('compatibilty: { schema: full }') },
  },
} satisfies Rules;
