import type { Patch, Rules } from './rule.js';

const registered = (name: string, definition: string): Patch => ({
  'main.tf': `resource "google_pubsub_schema" "orders" {\n  name       = "${name}"\n  type       = "AVRO"\n  definition = ${definition}\n}\n`,
});
const ORDER = 'jsonencode({ type = "record", name = "OrderPlaced", fields = [{ name = "orderId", type = "string" }] })';
const from = (source: string): Patch => ({
  'events.yaml': `openapi: 3.0.0
info: { title: Shop, version: 1.0.0 }
paths: {}
components:
  schemas:
    OrderPlaced:
      x-amazon-events-source: ${source}
      x-amazon-events-detail-type: OrderPlaced
      type: object
`,
});

/** What a host file says around the schemas that it holds. */
export const embeddedRules = {
  'event-rerouted': {
    summary: "An EventBridge event's source or detail type changed, or a webhook's method",
    explanation:
      'Rules and receivers still wait for the old one, and see no error. Send a new event beside the old one, then deprecate and retire the old one.',
    floor: 'breaking',
    example: { before: from('shop.orders'), after: from('shop.checkout') },
  },
  'registration-renamed': {
    summary: 'A schema is registered under another name, or in another registry',
    explanation:
      'Terraform and CloudFormation delete the old subject or schema with its versions, and the new one starts with no history. Clients and topics that ask for the old name fail. Register it under both names for a while, or have the change reviewed.',
    floor: 'dangerous',
    example: { before: registered('orders', ORDER), after: registered('shop-orders', ORDER) },
  },
  'schema-not-evaluated': {
    summary: 'A schema that cannot be worked out from the repository changed',
    explanation:
      'It comes from a variable with no value here, a data source, a function that is not evaluated, or a file that is not committed. What it is seen to depend on changed, so the effect is unknown. The same goes for a new or changed `Condition` or computed `count` on its resource. Write the schema out or commit its file, or compare the two yourself and have the change reviewed.',
    floor: 'dangerous',
    example: {
      before: registered('orders', 'data.http.v1.response_body'),
      after: registered('orders', 'data.http.v2.response_body'),
    },
  },
} satisfies Rules;
