import type { RuleId } from '../../rules/index.js';
import { unique } from '../../support/collections.js';
import type { Answer } from '../../support/vocabulary.js';
import { code, fromTo, listed } from '../../support/words.js';
import { nests } from '../environment.js';
import type { Change, CompareOptions } from '../format.js';
import { keyEditOf } from '../keys.js';
import { migrations } from '../migrations.js';
import { digestOf } from './digest.js';
import { dropDifferences, ownerDifferences } from './owners.js';
import { type Difference, nounOf, settingDifferences } from './settings.js';
import { onlyDescribes, type Topic } from './topic.js';

type Outcome = Pick<Change, 'backward' | 'forward' | 'fix'>;

export function compareTopics(before: Topic, after: Topic, options: CompareOptions): Change[] {
  const { name, scope = '' } = before;
  const isRefined = name === after.name && nests(before.environment, after.environment);
  const environment = (isRefined && after.environment) || before.environment;
  const subject = `${(onlyDescribes(before) ? after : before).noun} ${code(name)}${environment ? ` in ${code(environment)}` : ''}`;
  const differences =
    before.unreadable || after.unreadable
      ? unreadableDifferences(before, after)
      : differencesBetween(before, after, options);
  return differences.map(({ rule, field, facts, tell, locate, fix }) => ({
    rule,
    field,
    origin: `${name} ${field}`,
    facts: { ...facts, name, scope, environment },
    at: locate?.() ?? after.locate(),
    message: tell(subject),
    ...outcomeOf(rule),
    ...(fix && { fix }),
  }));
}

function differencesBetween(before: Topic, after: Topic, options: CompareOptions): Difference[] {
  const drops = dropDifferences(before, after);
  if (drops[0]?.field === 'condition') return drops;
  const settings = settingDifferences(before, after);
  const own = [...nameDifferences(before, after), ...environmentDifferences(before, after), ...settings];
  const isAnother = own.some(({ rule, field }) => field === 'name' || rule === 'topic-relocated');
  const differences = [
    ...own,
    ...drops,
    ...(isAnother ? [] : ownerDifferences(before, after)),
    // A new key and the schema that comes with it are one cause.
    ...(settings.some(({ rule }) => rule === 'topic-key-changed') ? [] : keySchemaDifferences(before, after, options)),
  ];
  // The first instance of a loop that was empty is new, so it has no computed values to differ from.
  const isFirstInstance = before.isDormant && !after.isDormant;
  const known = differences.filter(({ rule }) => rule !== 'topic-setting-unknown');
  if (isFirstInstance) return known;
  const [first, ...others] = differences.filter(({ rule }) => rule === 'topic-setting-unknown');
  return first?.field === 'name' && others.length > 0 ? [together(first, others, after), ...known] : differences;
}

/** While it is unknown whether this is the same topic, its other doubts are part of that one. */
function together(name: Difference, others: readonly Difference[], after: Topic): Difference {
  return {
    ...name,
    facts: { ...name.facts, others: digestOf(others.map(({ field, facts }) => [field, facts])) },
    tell: (topic) =>
      `${name.tell(topic)} Its ${listed(unique(others.map(({ field }) => nounOf(field, after))))} may differ too.`,
  };
}

function outcomeOf(rule: RuleId): Outcome {
  const both = (answer: Answer, fix?: string): Outcome => ({ backward: answer, forward: answer, fix });
  switch (rule) {
    case 'topic-retention-extended':
    case 'topic-setting-stated':
      return both('compatible');
    case 'topic-partitions-increased':
      return both(
        'compatible',
        `Check that no consumer relies on the order of a key's messages. If one does, move to a new topic.`,
      );
    case 'topic-owner-changed':
    case 'topic-setting-unknown':
      return both(
        'unknown',
        'Check the value that is deployed before and after, and have that reviewed. A literal value on both sides is judged for you.',
      );
    default:
      return both('incompatible', migrations.newTopic());
  }
}

function unreadableDifferences({ unreadable: from = '' }: Topic, after: Topic): Difference[] {
  // An approval of one readable version must not cover another.
  const to = after.unreadable ?? digestOf([after.name, after.statements]);
  const tell = (topic: string): string =>
    `The template of ${topic} changed; the effect is unknown, because it could not be read without running it.`;
  return from === to ? [] : [{ rule: 'topic-setting-unknown', field: 'template', facts: { from, to }, tell }];
}

function nameDifferences(before: Topic, after: Topic): Difference[] {
  // A generated name lasts as long as its resource, whose owner tells of that.
  if (before.isUnnamed && after.isUnnamed) return [];
  if (before.tool && after.tool && (before.isUnnamed || after.isUnnamed)) {
    const edit = after.isUnnamed
      ? 'loses its name for a generated one'
      : `gives up its generated name for ${code(after.name)}`;
    const tell = (topic: string): string => `The ${topic} ${edit}, and so is replaced.`;
    return [{ rule: 'topic-renamed', field: 'name', facts: { to: after.name }, tell }];
  }
  const sameInputs = (before.nameInputs || '') === (after.nameInputs || '');
  if (before.name === after.name && sameInputs) return [];
  const common = { field: 'name', facts: { to: after.name, inputs: after.nameInputs ?? '' } };
  // With the same expressions in it, it was the literal part of the name that changed.
  const sameSources = Boolean(before.nameSources) && before.nameSources === after.nameSources;
  if (sameSources || (sameInputs && before.nameInputs !== '' && after.nameInputs !== '')) {
    return [{ ...common, rule: 'topic-renamed', tell: (topic) => `The ${topic} was renamed to ${code(after.name)}.` }];
  }
  const edit =
    before.name === after.name ? 'is computed from something that changed' : `changed to ${code(after.name)}`;
  const tell = (topic: string): string =>
    `The name of ${topic} ${edit}; the effect is unknown, because the name is computed.`;
  return [{ ...common, rule: 'topic-setting-unknown', tell }];
}

function environmentDifferences({ environment: from }: Topic, { environment: to }: Topic): Difference[] {
  if (nests(from, to)) return [];
  const tell = (topic: string): string => `The ${topic} was replaced by one in ${code(to)}.`;
  return [{ rule: 'topic-relocated', field: 'environment', facts: { from, to }, tell }];
}

/** Partitions are chosen by a key's bytes, so even a change that every reader accepts moves keys. */
function keySchemaDifferences(before: Topic, after: Topic, options: CompareOptions): Difference[] {
  const [old, next] = [before.keySchema, after.keySchema];
  const difference = (rule: RuleId, edit: string, ending: string): Difference[] => [
    {
      rule,
      field: 'key',
      facts: { edit },
      tell: (topic) => `The key schema of ${topic} ${ending}`,
      locate: next && (() => next.locate()),
    },
  ];
  const [was, is] = [before.unreadableKeySchema, after.unreadableKeySchema];
  if (was !== is) {
    const ending = `${is ? 'cannot' : 'could not'} be read in ${code(is ?? was ?? '')}, so the change is unknown.`;
    return difference('topic-setting-unknown', `${was ?? ''} ${is ?? ''}`, ending);
  }
  if (!old) return next ? difference('topic-setting-stated', 'stated', 'was first stated.') : [];
  if (!next) return difference('topic-setting-unknown', 'gone', 'is no longer stated, so it is unknown.');
  if (old.format !== next.format) {
    const ending = `changed ${fromTo(old.format, next.format)}.`;
    return difference('topic-key-changed', `${old.format} ${next.format}`, ending);
  }
  const { keyEngine } = after;
  const found = keyEngine && keyEditOf(old, next, keyEngine.compare(old, next, options), keyEngine);
  if (!found) return [];
  return found.isCertain
    ? difference('topic-key-changed', found.edit, `changed. ${found.message}`)
    : difference('topic-setting-unknown', found.edit, `may have changed. ${found.message}`);
}
