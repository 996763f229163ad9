import { flag, globs, type Schema, section, shared, text, texts } from '../formats/documents/schema-parts.js';
import { recognisers } from '../formats/index.js';
import { BROKER_NAMES, MILLISECONDS } from '../formats/layout.js';
import { keyOfFamily, ruleFamilies, rules } from '../rules/index.js';
import { REF_NAME, REPOSITORY_NAME } from '../sources/linked.js';
import { MODES } from '../support/modes.js';
import { ROLES } from '../support/vocabulary.js';

const days = (description: string): Schema => ({ description, type: 'integer', minimum: 0, maximum: 36_500 });

const definitions = {
  compatibility: section('How schema changes are judged.', {
    schema: {
      description: 'The directions that must hold, and whether against every earlier version.',
      enum: [...MODES, ...MODES.map((mode) => mode.toUpperCase().replace('-', '_'))],
    },
    semanticReviewRequired: flag('Dangerous schema and meaning findings block until reviewed.'),
    kafkaContractReviewRequired: flag('Dangerous topic findings block until reviewed.'),
    jsonSchema: {
      description: 'declared: writers emit only the properties that they declare. strict: plain set inclusion.',
      enum: ['declared', 'strict'],
    },
    protobuf: { description: 'The encoding on the wire. With json, names count too.', enum: ['binary', 'json'] },
    since: {
      description: 'Versions replaced before this day no longer need to replay.',
      type: ['string', 'null'],
      format: 'date',
    },
  }),
  deprecation: section('What a removal needs.', {
    required: flag('A field or event can go only after a deprecation whose sunset has come.'),
    minimumNoticeDays: days('The least time between a deprecation and its sunset.'),
  }),
  level: { enum: ['off', 'warn', 'block'] },
  rules: section(
    'A level for a rule, a family or *, of which the most exact wins: off hides the finding, warn never blocks, block blocks whatever the class.',
    Object.fromEntries(
      [
        ['*', 'Every rule that takes a level'],
        ...Object.keys(ruleFamilies).map((title) => [keyOfFamily(title), `The family "${title}"`]),
        ...Object.entries(rules).flatMap(([id, { summary, fixed }]) => (fixed ? [] : [[id, summary]])),
      ].map(([key, description]) => [key, { description, ...shared('level') }]),
    ),
  ),
};

const registry: Schema = {
  ...section('A schema registry whose versions count as history. Credentials come from the environment.', {
    type: { description: 'confluent also covers Karapace, Redpanda and Apicurio.', enum: ['confluent', 'glue'] },
    url: {
      ...text('The address, with no credentials in it. For Glue, only where it is not the regional one.'),
      pattern: '^https?://([\\w.-]+|\\[[0-9a-fA-F:]+\\])(:\\d{1,5})?(/[^\\s?#]*)?$',
    },
    cluster: text('Confluent Cloud with a token: the logical cluster, as lsrc-abc123.'),
    identityPool: text('Confluent Cloud with a token: the identity pool, as pool-abcd.'),
    region: { ...text('Glue: the AWS region.'), pattern: '^[a-z0-9-]+$' },
    name: text("Glue: the registry's name."),
  }),
  if: { properties: { type: { const: 'glue' } }, required: ['type'] },
  // biome-ignore lint/suspicious/noThenProperty: it is the JSON Schema keyword.
  then: { required: ['region', 'name'] },
  else: { required: ['url'] },
};

const pointer = (description: string): Schema => ({
  ...text(`${description} A JSON pointer, such as /spec/name.`),
  pattern: '^/',
  maxLength: 200,
});

const topicFiles: Schema = {
  description: "A team's own formats of topics, in YAML or JSON. Every row that matches a file applies.",
  type: 'array',
  maxItems: 100,
  items: section(
    'Where some files keep what, as JSON pointers. All but each lead from one topic.',
    {
      paths: { ...globs('Globs, from the root of the repository.'), minItems: 1 },
      each: {
        ...pointer('A list or map of topics, where * is any key or index. Without it, a document is one topic.'),
        minLength: 0,
        pattern: '^(/|$)',
      },
      name: pointer("The topic's name. By default the map's key, else the file's name."),
      partitions: pointer('The number of partitions.'),
      config: pointer("A map with Kafka's own keys, such as retention.ms."),
      retention: pointer('How long messages are kept, such as 7d.'),
      retentionUnit: { description: 'The unit of a bare number at retention.', enum: Object.keys(MILLISECONDS) },
      retentionBytes: pointer('How many bytes are kept.'),
      cleanupPolicy: pointer('delete, compact or both.'),
      key: pointer('What messages are keyed by.'),
      cluster: pointer('Where the topic lives.'),
      environment: pointer('Its environment. By default, what the path says.'),
      consumers: pointer('The names of those who read it.'),
      broker: { description: 'By default, kafka.', enum: BROKER_NAMES },
    },
    ['paths'],
  ),
};

const byPath = { compatibility: shared('compatibility'), deprecation: shared('deprecation'), rules: shared('rules') };

/** Published as schemas/policy.schema.json, and compiled into the policy's validator. */
export const policySchema: Schema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Evolvent policy',
  ...section('The policy in .github/evolvent.yml. It is read from the base branch.', {
    extends: {
      ...section(
        "A preset, the path of another policy file in the repository, or another repository's policy.",
        {
          repository: { ...text('OWNER/NAME, on the same server.'), pattern: `^${REPOSITORY_NAME}$` },
          path: text('The file there. By default, .github/evolvent.yml.'),
          ref: {
            ...text("A branch, a tag or a commit's full id. By default, the default branch."),
            pattern: `^${REF_NAME}$`,
          },
        },
        ['repository'],
      ),
      type: ['string', 'object'],
      minLength: 1,
      examples: ['stable', 'relaxed', 'strict', 'experimental'],
    },
    locked: flag('Policies that extend this one may only tighten it.'),
    enforce: flag('When false, a trial: everything is reported, and nothing blocks.'),
    ...byPath,
    records: section('When contract records are needed.', {
      required: flag('A new event needs a record with an owner.'),
    }),
    dualPublish: section('Publishing two events side by side.', { maximumDays: days('The longest window.') }),
    override: section('Who can approve a break, and with which labels.', {
      label: text('The label that requests an override.'),
      approvalLabel: text('The label that grants a review or an override.'),
      approvers: texts('Users and teams. When empty, anyone with write access.'),
      allowSelfApproval: {
        description: 'Whether authors can approve their own pull request.',
        enum: ['admins', true, false],
      },
    }),
    reminders: section('Sunset reminders.', {
      daysBefore: { description: 'When to remind, in days before the date.', type: 'array', items: days('Days.') },
    }),
    registry,
    repositories: {
      description: 'Linked repositories, which hold consumers or producers of these events.',
      type: 'array',
      maxItems: 1000,
      items: { ...text('Write OWNER/NAME or OWNER/NAME@REF.'), pattern: `^${REPOSITORY_NAME}(@${REF_NAME})?$` },
    },
    ignore: globs('Globs of files that are not judged.'),
    contracts: {
      description: 'Settings by path. The last entry that matches a file applies.',
      type: 'array',
      items: section(
        'Settings for some files.',
        {
          paths: { ...globs('Globs, from the root of the repository.'), minItems: 1 },
          format: {
            description: 'Read the files as this format.',
            enum: Object.keys(recognisers),
          },
          role: {
            description:
              'What the contracts are for, in the place of what is inferred. The last entry that sets it applies.',
            enum: ROLES.toReversed(),
          },
          versioning: {
            description: 'What a new version file is: the next state, or a new event version.',
            enum: ['sequential', 'major'],
          },
          ...byPath,
        },
        ['paths'],
      ),
    },
    topicFiles,
  }),
  definitions,
};
