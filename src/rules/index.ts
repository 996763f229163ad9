import { adviceRules } from './advice.js';
import { asyncApiRules } from './asyncapi.js';
import { avroRules } from './avro.js';
import { contractRules } from './contracts.js';
import { embeddedRules } from './embedded.js';
import { envelopeRules } from './envelope.js';
import { fieldRules } from './fields.js';
import { jsonSchemaRules } from './json-schema.js';
import { lifecycleRules } from './lifecycle.js';
import { linkRules } from './links.js';
import { policyRules } from './policy.js';
import { protobufRules } from './protobuf.js';
import { registryRules } from './registry.js';
import { roleRules } from './roles.js';
import type { Rule } from './rule.js';
import { topicRules } from './topics.js';
import { usageRules } from './usage.js';

/** In the order of the reference page. */
export const ruleFamilies = {
  Contracts: contractRules,
  Fields: fieldRules,
  Avro: avroRules,
  Protobuf: protobufRules,
  'JSON Schema': jsonSchemaRules,
  AsyncAPI: asyncApiRules,
  Embedded: embeddedRules,
  Topics: topicRules,
  Envelopes: envelopeRules,
  Lifecycle: lifecycleRules,
  'Catalogs and usage': usageRules,
  'Linked repositories': linkRules,
  Registries: registryRules,
  Roles: roleRules,
  Policy: policyRules,
  'Design advice': adviceRules,
};

type KeysOfEach<Family> = Family extends unknown ? keyof Family : never;
export type RuleId = KeysOfEach<(typeof ruleFamilies)[keyof typeof ruleFamilies]>;

export const rules: Readonly<Record<RuleId, Rule>> = Object.assign({}, ...Object.values(ruleFamilies));

export function isRuleId(id: string): id is RuleId {
  return Object.hasOwn(rules, id);
}

const SHORT_TITLES: Readonly<Record<string, string>> = {
  'Catalogs and usage': 'usage',
  'Linked repositories': 'repositories',
  'Design advice': 'advice',
};

/** A family's key in the policy's `rules`. */
export function keyOfFamily(title: string): string {
  return SHORT_TITLES[title] ?? title.toLowerCase().replaceAll(' ', '-');
}

const familyKeys = new Map(
  Object.entries(ruleFamilies).flatMap(([title, members]) =>
    Object.keys(members).map((id) => [id, keyOfFamily(title)]),
  ),
);

export function familyKeyOf(id: RuleId): string {
  return familyKeys.get(id) ?? '';
}
