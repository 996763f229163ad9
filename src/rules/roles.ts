import { avroRecord, ORDER_ID } from './examples.js';
import type { Rules } from './rule.js';

const orders = (more = ''): Record<string, string> => ({
  'order.proto': `syntax = "proto3";\npackage shop.v1;\n\nmessage OrderPlaced {\n  string order_id = 1;\n}\n${more}`,
});

export const roleRules = {
  'role-lowered': {
    summary: 'A contract will be judged more lightly',
    explanation:
      "An event that only calls use from now on is judged as an API, one in a test folder as a fixture, and a body that leaves all requests or all replies in one direction only. An event's first record makes copies of its namesakes in linked repositories. Each would let a later pull request break its consumers, so the step needs a review under every policy. A record that names the event, or `role: event` in the policy's `contracts`, keeps its role.",
    floor: 'dangerous',
    review: 'always',
    fixed: true,
    aboutGate: true,
    example: {
      before: orders(),
      after: orders('\nservice Orders {\n  rpc Replay(OrderPlaced) returns (OrderPlaced);\n}\n'),
    },
  },
  'body-removed': {
    summary: "The schema of an endpoint's request or reply was deleted",
    explanation:
      'Either the endpoint is gone, or its body is now written where it is not compared, as inside an OpenAPI or RAML document. Both can fail clients, so a person checks that none is left.',
    floor: 'dangerous',
    inCalls: 'blocks',
    example: {
      before: {
        'shop.raml': '#%RAML 1.0\ntitle: Shop\ntypes:\n  order: !include order.json\n',
        'order.json': '{ "type": "object", "properties": { "id": { "type": "string" } } }\n',
      },
      after: { 'shop.raml': '#%RAML 1.0\ntitle: Shop\n', 'order.json': null },
    },
  },
  'fixture-changed': {
    summary: 'Schemas of tests, examples, documentation or settings changed',
    explanation:
      "Nobody consumes a fixture, so all their changes are told in one line. To guard such files, name them in a record or give their path `role: event` in the policy's `contracts`.",
    floor: 'safe',
    example: {
      before: {
        'src/main/avro/order-placed.avsc': avroRecord('OrderPlaced', ORDER_ID),
        'src/test/resources/sample.avsc': avroRecord('Sample', ORDER_ID),
      },
      after: { 'src/test/resources/sample.avsc': null },
    },
  },
} satisfies Rules;
