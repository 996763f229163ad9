import { NOTE, orderPlaced, policyFile } from './examples.js';
import type { Rules } from './rule.js';

const POLICY = policyFile('registry: { url: https://registry.example.com }');
const COUNT = (type: string): string => `{ "name": "count", "type": "${type}", "default": 0 }`;
const registered = (mode: string, ...fields: string[]): { subject: string; mode: string; schema: string } => ({
  subject: 'shop.OrderPlaced',
  mode,
  schema: Object.values(orderPlaced(...fields)).join(''),
});

export const registryRules = {
  'registry-would-reject': {
    summary: "The registry's own mode would reject what the policy passes",
    explanation:
      "The pull request would merge and then fail when a producer registers the schema. Make the change fit the subject's mode, or change that mode before deploying. Confluent refuses some changes that hurt no reader: a Protobuf message or oneof member that is removed, even at its sunset, another `pattern`, and a new optional property on an open object unless the subject is `LENIENT`.",
    floor: 'dangerous',
    exemptBy: 'nothing',
    haltsRollout: true,
    yieldsToBreak: true,
    example: {
      before: { ...POLICY, ...orderPlaced(COUNT('int')) },
      after: orderPlaced(COUNT('long')),
      registered: registered('FULL', COUNT('int')),
    },
  },
  'registry-drift': {
    summary: 'The latest registered version is not the one in git',
    explanation:
      'Either something was merged and never deployed, or someone registered a schema by hand. The pull request did not cause it, so it does not block; the change is checked against both. It is dangerous when one of the two cannot read what the other writes.',
    floor: 'safe',
    predatesChange: true,
    example: {
      before: { ...POLICY, ...orderPlaced() },
      after: orderPlaced(NOTE),
      registered: registered('BACKWARD', COUNT('int')),
    },
  },
  'registry-subject-missing': {
    summary: 'The registry has no subject of the name that a record states',
    explanation:
      "The change was checked against no registered version. Most often the record's `subject` is mistyped, or the policy names another environment's registry. A new contract is not expected there yet.",
    floor: 'dangerous',
    review: 'always',
    exemptBy: 'nothing',
    example: {
      before: { ...POLICY, ...orderPlaced(), 'order.contract.yaml': 'eventType: OrderPlaced\nsubject: order-value\n' },
      after: orderPlaced(NOTE),
      registered: { ...registered('BACKWARD'), subject: 'orders-value' },
    },
  },
  'registry-unavailable': {
    summary: 'The registered versions were not checked',
    explanation:
      'A run on a fork has no secrets, the library has no network, a registered schema may be invalid, and a subject may have an unknown mode. What was not checked never passes as safe: a maintainer runs `evolvent check` with credentials, then approves.',
    floor: 'dangerous',
    review: 'always',
    example: { before: { ...POLICY, ...orderPlaced() }, after: orderPlaced(NOTE) },
  },
} satisfies Rules;
