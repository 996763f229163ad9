import { rules } from '../rules/index.js';
import { MODES } from './policy.js';

type Schema = Record<string, unknown>;

const section = (description: string, properties: Record<string, Schema>, required?: string[]): Schema => ({
  description,
  type: 'object',
  additionalProperties: false,
  properties,
  required,
});
const flag = (description: string): Schema => ({ description, type: 'boolean' });
const text = (description: string): Schema => ({ description, type: 'string', minLength: 1 });
const texts = (description: string): Schema => ({
  description,
  type: 'array',
  items: { type: 'string', minLength: 1 },
});
const days = (description: string): Schema => ({ description, type: 'integer', minimum: 0, maximum: 36_500 });
const shared = (name: string): Schema => ({ $ref: `#/definitions/${name}` });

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
    'A level for single rules: off hides the finding, warn never blocks, block always does.',
    Object.fromEntries(
      Object.entries(rules).flatMap(([id, { summary, fixed }]) =>
        fixed ? [] : [[id, { description: summary, ...shared('level') }]],
      ),
    ),
  ),
};

const byPath = { compatibility: shared('compatibility'), deprecation: shared('deprecation'), rules: shared('rules') };

/** Published as schemas/policy.schema.json, and compiled into the policy's validator. */
export const policySchema: Schema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Evolvent policy',
  ...section('The policy in .github/evolvent.yml. It is read from the base branch.', {
    extends: {
      ...text('A preset, or the path of another policy file in the repository.'),
      examples: ['stable', 'relaxed', 'strict', 'experimental'],
    },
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
    ignore: texts('Globs of files that are not judged.'),
    contracts: {
      description: 'Settings by path. The last entry that matches a file applies.',
      type: 'array',
      items: section(
        'Settings for some files.',
        {
          paths: { ...texts('Globs, from the root of the repository.'), minItems: 1 },
          format: {
            description: 'Read the files as this format.',
            enum: ['avro', 'protobuf', 'json-schema', 'asyncapi', 'topic'],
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
  }),
  definitions,
};
