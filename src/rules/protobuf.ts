import type { Example, Patch, Rules } from './rule.js';

const PROTO3 = 'syntax = "proto3";';
const EDITION = 'edition = "2023";';

const file = (body: string, syntax = PROTO3, name = 'shop.v1'): Patch => ({
  'order.proto': `${syntax}\npackage ${name};\n\n${body}`,
});
const block = (head: string, lines: string[]): string => `${head} {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
const message = (...lines: string[]): string => block('message OrderPlaced', ['string order_id = 1;', ...lines]);
const status = (...lines: string[]): string => block('enum Status', ['STATUS_UNSPECIFIED = 0;', ...lines]);
const service = (...lines: string[]): string => block('service Orders', lines) + block('message Order', []);
const edit = (before: string, after: string): Example => ({ before: file(before), after: file(after) });

const NOTE = 'string note = 2;';
const noteOfAtMost = (length: number): string => `string note = 2 [(buf.validate.field).string.max_len = ${length}];`;
const GET = 'rpc Get(Order) returns (Order)';

export const protobufRules = {
  'field-renumbered': {
    summary: 'A field kept its name and changed its number',
    explanation:
      'Only the number is on the wire. Each side loses what the other wrote under the old number, and where another field took that number, the value lands in the wrong field with no error. Keep the number; a new field needs a new one.',
    floor: 'safe',
    inCalls: 'blocks',
    edit: 'retyping',
    mended: 'It has its old number again, and a new field that took one has an unused number.',
    example: edit(
      message('string origin = 2;', 'string target = 3;'),
      message('string target = 2;', 'string origin = 3;'),
    ),
  },
  'number-reused': {
    summary: 'A number was given to another field or enum value',
    explanation:
      'Messages that were written under the old meaning stay in the log, and are read under the new one or dropped. Under a transitive mode this is found however long ago the number fell free. Use a number that was never used, and reserve the old one.',
    floor: 'safe',
    inCalls: 'blocks',
    edit: 'refinement',
    mended: 'It has an unused number now.',
    example: edit(message(NOTE), message('int64 total = 2;')),
  },
  'reserved-number-used': {
    summary: 'A reserved number was put to use',
    explanation:
      'A reservation says that old messages may hold something else under that number, which a replay would read as the new field or value. Keep the reservation and use another number.',
    floor: 'dangerous',
    concernsThirdVersion: true,
    inCalls: 'blocks',
    undoesRemoval: true,
    mended: 'It has an unused number now, and the old one is reserved again.',
    example: edit(message('reserved 2;'), message(NOTE)),
  },
  'reservation-missing': {
    summary: 'A removed field or enum value was not reserved',
    explanation:
      'Nothing stops a later change from giving the number another meaning, and then old messages are misread. Add the `reserved` lines that the finding gives. With `protobuf: json`, the name must be reserved too.',
    floor: 'dangerous',
    editOnlyAdds: true,
    mended: 'It is reserved now.',
    example: edit(message(NOTE), message()),
  },
  'reservation-dropped': {
    summary: 'A number or name is no longer reserved',
    explanation:
      'The reservation kept a later change from reusing what old messages still hold. It costs nothing to keep, so restore it.',
    floor: 'dangerous',
    mended: 'It is reserved again.',
    example: edit(message('reserved 2 to 5;'), message()),
  },
  'type-substituted': {
    summary: "A field's type was replaced by one that reads the same bytes",
    explanation:
      'Messages still decode both ways, as between an enum and `int32`, or two messages of the same structure. Generated code changes, and the meaning may. Check that consumers can follow, or add a new field.',
    floor: 'dangerous',
    edit: 'refinement',
    example: edit(message('int32 status = 2;') + status(), message('Status status = 2;') + status()),
  },
  'oneof-changed': {
    summary: 'A field moved into, out of or between oneofs',
    explanation:
      'A reader keeps only the last member of a oneof that it meets. If a writer could set two fields that the reader has in one oneof, a value is lost with no error. Moving one field alone, or renaming the oneof, only changes generated code. Give the oneof new fields instead.',
    floor: 'dangerous',
    example: edit(
      message('string email = 2;', 'string phone = 3;'),
      message('oneof contact {', '  string email = 2;', '  string phone = 3;', '}'),
    ),
  },
  'json-name-changed': {
    summary: "A field's JSON name changed",
    explanation:
      'The binary encoding does not mind, but whoever reads or writes the JSON encoding looks for the old name. With `protobuf: json` that is a break. Keep the old `json_name`.',
    floor: 'dangerous',
    example: edit(message(NOTE), message('string note = 2 [json_name = "comment"];')),
  },
  'enum-value-renamed': {
    summary: 'An enum value was renamed',
    explanation:
      'The binary encoding holds only the number, but JSON and generated code use the name. With `protobuf: json` that is a break. Keep the old name first, and add the new one as an alias.',
    floor: 'dangerous',
    concerns: 'one-value',
    example: edit(status('STATUS_HELD = 1;'), status('STATUS_PAUSED = 1;')),
  },
  'enum-value-renumbered': {
    summary: 'An enum value kept its name and changed its number',
    explanation:
      'Only the number is on the wire, so each side reads what the other wrote as another value, or as none that it knows. Keep the number, and put new values at the end.',
    floor: 'safe',
    concerns: 'one-value',
    inCalls: 'blocks',
    mended: 'It has its old number again, and a new value that took one has an unused number.',
    example: edit(status('STATUS_HELD = 1;'), status('STATUS_OPEN = 1;', 'STATUS_HELD = 2;')),
  },
  'encoding-changed': {
    summary: 'A detail of the encoding changed that readers accept either way',
    explanation:
      'Packing, `optional` in proto3, an open or closed enum, or a new alias. Every declared value still reads. Where presence changed, code that asks whether the field is set sees an old zero as not set.',
    floor: 'safe',
    example: edit(message(NOTE), message(`optional ${NOTE}`)),
  },
  'utf8-check-changed': {
    summary: 'A string began or ceased to be checked as UTF-8',
    explanation:
      'Text still reads. But a producer that is not held to UTF-8 can write other bytes, and a reader that checks rejects the whole message. Keep the setting, or make sure that nothing but UTF-8 is or was written.',
    floor: 'dangerous',
    example: {
      before: file(message(NOTE), EDITION),
      after: file(message('string note = 2 [features.utf8_validation = NONE];'), EDITION),
    },
  },
  'syntax-changed': {
    summary: "A file's new syntax changed how its fields behave",
    explanation:
      'proto2, proto3 and editions differ in whether a zero is written, lists are packed, strings are checked as UTF-8 and enums keep unknown numbers. Declared values still read, but code can see other results. A move to an edition that sets `features` to keep the old behaviour gives no finding.',
    floor: 'dangerous',
    example: { before: file(message()), after: file(message(), EDITION) },
  },
  'package-changed': {
    summary: 'A package was renamed',
    explanation:
      'Messages still decode, but generated code, registry subjects and `Any` type URLs carry the full name. Calls to a service in the package fail outright. Keep the package, or add the new one beside it.',
    floor: 'dangerous',
    edit: 'relabelling',
    example: { before: file(message()), after: file(message(), PROTO3, 'store.v1') },
  },
  'rpc-added': {
    summary: 'A service gained a method',
    explanation: 'No client calls it yet. Deploy the server before the clients that will.',
    floor: 'safe',
    example: edit(service(), service(`${GET};`)),
  },
  'rpc-removed': {
    summary: 'A service lost a method',
    explanation:
      'Every call from a client that still uses it fails. A renamed method is a removed one. Keep it until its last client has gone, then override.',
    floor: 'breaking',
    example: edit(service(`${GET};`), service()),
  },
  'rpc-streaming-changed': {
    summary: "A method's request or response became a stream, or stopped being one",
    explanation:
      'One side then sends any number of messages where the other takes exactly one. Keep the method and add a new one beside it.',
    floor: 'dangerous',
    example: edit(service(`${GET};`), service('rpc Get(Order) returns (stream Order);')),
  },
  'rpc-route-removed': {
    summary: 'A method lost an HTTP route',
    explanation:
      'A gateway serves the verb, path and body that `google.api.http` names. When one of them changes, gRPC clients carry on and HTTP clients fail. Keep the old route in `additional_bindings` until its last client has gone, then override.',
    floor: 'breaking',
    example: edit(
      service(`${GET} { option (google.api.http) = { get: "/orders" }; }`),
      service(`${GET} { option (google.api.http) = { get: "/shop/orders" }; }`),
    ),
  },
  'rpc-option-changed': {
    summary: "A method's option changed",
    explanation:
      'Clients and proxies retry and cache by `idempotency_level`, and may route or authorise by custom options. Keep the option, or make sure that nothing relies on it.',
    floor: 'dangerous',
    example: edit(service(`${GET} { option idempotency_level = IDEMPOTENT; }`), service(`${GET};`)),
  },
  'validation-tightened': {
    summary: 'A protovalidate or protoc-gen-validate rule may accept less',
    explanation:
      'The bytes still decode, but a consumer that validates them refuses old messages that break the new rule. So does a rule on a new field that its zero value fails. Enforce the rule in producers, or have it reviewed that every retained message meets it.',
    floor: 'dangerous',
    example: edit(message(noteOfAtMost(80)), message(noteOfAtMost(20))),
  },
  'validation-loosened': {
    summary: 'A protovalidate or protoc-gen-validate rule accepts more',
    explanation:
      'Old messages stay valid. A consumer that validates with the old rule refuses the newly allowed values, so update it before a producer writes one.',
    floor: 'safe',
    example: edit(message(noteOfAtMost(20)), message(noteOfAtMost(80))),
  },
} satisfies Rules;
