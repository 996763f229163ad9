import { unique } from '../../support/collections.js';
import { code, fromTo, listed } from '../../support/words.js';
import type { Change, CompareOptions } from '../format.js';
import { schemaChanges } from '../hosts/hosted.js';
import { migrations } from '../migrations.js';
import { TERRAFORM_CODE } from '../terraform/signs.js';
import type { Given, Registered } from './registration.js';
import { PLACEHOLDER } from './routes.js';

export function compareRegistered(before: Registered, after: Registered, options: CompareOptions): Change[] {
  // In JSON, a Protobuf field goes by its name.
  const isJson = [...(before.registration.topics?.values() ?? [])].includes('JSON');
  return [
    ...nameChanges(before, after),
    ...homeChanges(before, after),
    ...conditionChanges(before, after),
    ...routeChanges(before, after),
    ...departures(before, after),
    ...encodingChanges(before, after),
    ...schemaChanges(before.schema, after.schema, after, isJson ? { ...options, protobuf: 'json' } : options),
  ];
}

function nameChanges(before: Registered, after: Registered): Change[] {
  const [was = [], is = []] = [before, after].map(({ registration }) => registration.names.map(({ text }) => text));
  const lost = was.filter((each) => !is.includes(each));
  if (lost.length === 0 || is.length === 0) return [];
  return [
    {
      rule: 'registration-renamed',
      origin: `registration ${lost.join()}`,
      facts: { from: lost.join(), to: is.join() },
      at: after.locate(),
      message: `${code(after.name)} is no longer registered as ${listed(lost.map(code))}, only as ${listed(is.map(code))}.`,
      fix: 'Keep the name. Or register the schema under both, and remove the old one once nothing asks for it.',
      backward: 'compatible',
      forward: 'compatible',
    },
  ];
}

/** A registry goes by its name or by its ARN. */
const identityOf = ({ text, inputs }: Given): string => inputs ?? text.replace(/^arn:.*:registry\//, '');
const shown = (all: readonly Given[]): string => listed(unique(all.map(({ text }) => code(text))));

function missingFrom(others: readonly Given[], own: readonly Given[]): Given[] {
  return own.filter((each) => !others.map(identityOf).includes(identityOf(each)));
}

function homeChanges(before: Registered, after: Registered): Change[] {
  const [was = [], is = []] = [before.registration.homes, after.registration.homes];
  const lost = missingFrom(is, was);
  const isOpen = [...lost, ...is].some(({ inputs }) => inputs);
  // Each tool refers to a registry in its own way.
  const isOtherTool = TERRAFORM_CODE.test(before.path) !== TERRAFORM_CODE.test(after.path);
  if (lost.length === 0 || is.length === 0 || (isOpen && isOtherTool)) return [];
  const edit =
    shown(lost) === shown(is)
      ? `may move to another registry: what ${shown(is)} is worked out from changed`
      : `${isOpen ? 'may move' : 'moves'} from the registry ${shown(lost)} to ${shown(is)}`;
  return [
    {
      rule: 'registration-renamed',
      origin: `registry ${before.name}`,
      facts: { from: unique(lost.map(identityOf)).join(), to: unique(is.map(identityOf)).join() },
      at: after.locate(),
      message: `${code(after.name)} ${edit}.`,
      fix: 'Keep the registry. Or register the schema in both, and remove the old one once nothing asks for it.',
      backward: 'compatible',
      forward: 'compatible',
    },
  ];
}

function conditionChanges(before: Registered, after: Registered): Change[] {
  const [was = [], is = []] = [before.registration.conditions, after.registration.conditions];
  const gained = missingFrom(was, is);
  if (gained.length === 0) return [];
  return [
    {
      rule: 'schema-not-evaluated',
      origin: `condition ${before.name}`,
      facts: { from: unique(was.map(identityOf)).join(), to: unique(is.map(identityOf)).join() },
      at: after.locate(),
      message: `${code(after.name)} is registered only under the new or changed condition ${shown(gained)}. Where that is false, the schema is deleted.`,
      fix: 'Check that the condition holds wherever the schema is in use, and have that reviewed.',
      backward: 'unknown',
      forward: 'unknown',
    },
  ];
}

function routeChanges(before: Registered, after: Registered): Change[] {
  return (['source', 'detail-type'] as const).flatMap((key): Change[] => {
    const [from, to] = [before.route?.[key], after.route?.[key]];
    if (from === undefined || to === undefined || from === to) return [];
    // A placeholder may be filled in with the very text that it replaces.
    const isOpen = PLACEHOLDER.test(from + to);
    const answer = isOpen ? 'unknown' : 'incompatible';
    return [
      {
        rule: isOpen ? 'schema-not-evaluated' : 'event-rerouted',
        origin: `${key} ${before.name}`,
        facts: { key, from, to },
        at: after.payload?.locate() ?? after.locate(),
        message: `The ${code(key)} of ${code(before.name)} changed ${fromTo(from, to)}, and rules match on the old one.`,
        fix: migrations.newEventType(),
        backward: answer,
        forward: answer,
      },
    ];
  });
}

function departures(before: Registered, after: Registered): Change[] {
  const left = unique(after.registration.otherTopics ?? []).filter((topic) => before.registration.topics?.has(topic));
  return left.map((topic) => ({
    rule: 'event-left-topic',
    origin: `topic ${topic}`,
    facts: { topic },
    leftTopic: topic,
    at: after.locate(),
    message: `Topic ${code(topic)} was given another schema in place of ${code(before.name)}.`,
    fix: 'Keep the topic on its schema, and make the change there, as a revision. Or give the other schema a new topic.',
    backward: 'compatible',
    forward: 'incompatible',
  }));
}

function encodingChanges(before: Registered, after: Registered): Change[] {
  return Array.from(after.registration.topics ?? []).flatMap(([topic, to]): Change[] => {
    const from = before.registration.topics?.get(topic);
    if (!from || !to || from === to) return [];
    return [
      {
        rule: 'content-type-changed',
        origin: `encoding ${topic}`,
        facts: { from, to },
        at: after.locate(),
        message: `On ${code(topic)}, the encoding of ${code(after.name)} changed ${fromTo(from, to)}.`,
        fix: migrations.newTopic(),
        backward: 'incompatible',
        forward: 'incompatible',
      },
    ];
  });
}
