import type { Contract } from '../formats/format.js';
import { code, didYouMean } from '../support/words.js';
import { channelOf } from './channel.js';
import { nearestField, routeTo } from './fields.js';
import type { Name } from './names.js';
import type { Repository } from './repository.js';

/** An event or a topic, or one of its fields, that is to be replaced. */
interface Replaced {
  name: string;
  path: string;
  /** The contracts that the name stands for. */
  own: readonly Contract[];
  field?: string;
}

/** A field gives way to a field of its event, to another event, or to `Event.field`. Nothing replaces itself. */
export async function canReplace(repository: Repository, name: string, subject: Replaced): Promise<boolean> {
  const { names } = repository;
  const { own, field } = subject;
  if (field && name !== field && own.some((contract) => routeTo(contract, name))) return true;
  const [event = '', ...rest] = name.split('.');
  const wanted: Name = { of: 'either', name };
  if (field) await names.learn([wanted, { of: 'event', name: event }]);
  return (
    names.named(wanted).some((contract) => !own.includes(contract)) ||
    (rest.length > 0 && names.named({ of: 'event', name: event }).some((each) => routeTo(each, rest.join('.')))) ||
    (name !== subject.name && (channelOf(repository, name).exists || repository.linked.named(wanted).length > 0))
  );
}

export async function whyNoReplacement({ names }: Repository, name: string, subject: Replaced): Promise<string> {
  const { own, field, path } = subject;
  const wanted: Name = { of: 'either', name };
  const replaced = code(field ?? subject.name);
  if (name === field || names.named(wanted).length > 0) return `${replaced} cannot be its own replacement.`;
  const meant = field && own[0] ? nearestField(own[0], name) : await names.suggest(wanted, path);
  return `The replacement ${code(name)} for ${replaced} does not exist.${didYouMean(meant === field ? undefined : meant)}`;
}
