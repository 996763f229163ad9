import { formatOf } from '../formats/index.js';
import { type KeyEdit, keyEditOf } from '../formats/keys.js';
import { declaresChannel } from '../model/identity.js';
import { subjectFileOf } from '../model/keys.js';
import type { Resource } from '../model/resource.js';
import { code } from '../support/words.js';
import { type ContractChange, changesBetween } from './change.js';
import type { Delta } from './delta.js';

/** What became of a schema whose file is named as a topic's key. */
export interface KeyChange {
  pair: ContractChange;
  topic: string;
  /** Absent when the topic stays, and nothing is its key schema any more. */
  edit?: KeyEdit;
}

export async function findKeyChanges(delta: Delta): Promise<KeyChange[]> {
  const changes = delta.pairs.map(async (pair): Promise<KeyChange[]> => {
    const topic = keyedBy(pair);
    if (topic === undefined || !pair.before) return [];
    const isKey = (resource?: Resource): boolean => resource?.keyOf.some((use) => use.topic === topic) === true;
    const staysKey = isKey(pair.is) || pair.is?.keyOf.some(({ isByName }) => !isByName);
    const successor = staysKey ? pair : delta.pairs.find(({ relation, is }) => relation === 'added' && isKey(is));
    if (!successor) return isRetired(topic, delta) || isKeyedStill(pair, topic, delta) ? [] : [{ pair, topic }];
    const [before, after] = [pair.before, successor.contract];
    if (before.format !== after.format) {
      const message = `It went from ${code(before.format)} to ${code(after.format)}.`;
      return [{ pair: successor, topic, edit: { edit: `${before.format} ${after.format}`, message, isCertain: true } }];
    }
    const own = successor === pair ? pair.changes : await changesBetween(before, after, delta.scope, pair);
    const [old, next] =
      before.payload && after.payload?.format === before.payload.format
        ? [before.payload, after.payload]
        : [before, after];
    const edit = keyEditOf(old, next, own, await formatOf(next).engine());
    return edit ? [{ pair: successor, topic, edit }] : [];
  });
  return (await Promise.all(changes)).flat();
}

/** The topic whose key the pair's old contract was, by its file's name. */
function keyedBy({ relation, before, was, is }: ContractChange): string | undefined {
  const topicOf = (resource?: Resource): string | undefined => resource?.keyOf.find(({ isByName }) => isByName)?.topic;
  if (relation === 'edited' || relation === 'removed') return topicOf(was);
  // The next version of a file can belong to the next version of a topic.
  return before && subjectFileOf(before.path)?.topic === topicOf(is) ? topicOf(is) : undefined;
}

/** The topic or its value goes too, and answers for that. */
function isRetired(topic: string, { removed, base }: Delta): boolean {
  return [...removed].some((contract) => {
    const file = subjectFileOf(contract.path);
    if (declaresChannel(contract)) return contract.name === topic;
    const { isEvent, topics } = base.resourceOf(contract);
    return isEvent && (topics.includes(topic) || (file?.part === 'value' && file.topic === topic));
  });
}

/** One of several types left the key's file. Those that stay tell whether that matters. */
function isKeyedStill({ relation, contract }: ContractChange, topic: string, { pairs }: Delta): boolean {
  return (
    relation === 'removed' &&
    pairs.some(({ before, is }) => before?.path === contract.path && is?.keyOf.some((use) => use.topic === topic))
  );
}
