// A change that only adds optional properties can break no earlier state that leaves their names free where they go.
import { cached, isObject, lazy } from '../../support/collections.js';
import type { CompareOptions } from '../format.js';
import { identityOf } from './model/identity.js';
import { connectTypeOf, named, reachable, type Schema } from './model/schema.js';
import { textOf, type Value } from './model/values.js';

/** A value of the message that gains properties, or holds one that does. */
interface Spot {
  added: string[];
  /** The schemas that speak of the same value. */
  beside: Spot[];
  members: Member[];
  items: Spot[];
  /** What it and all beside it say together. */
  whole(): Pick<Spot, 'added' | 'members' | 'items'>;
}

/** With no name, any member of a map. */
interface Member {
  name?: string;
  pattern?: string;
  spot: Spot;
}

export interface Additions {
  root: Spot;
  /** Old readers reject them on the base already. */
  isToClosed: boolean;
  isInUnion: boolean;
}

/** A schema as it is written, and the way to what its references lead to. Undefined where that is out of sight. */
export interface Written {
  value: unknown;
  follow(reference: string): Promise<Written[] | undefined>;
}

const BESIDE = ['allOf', 'anyOf', 'oneOf'];
const PASSABLE = new Set([...BESIDE, 'properties', 'patternProperties', 'additionalProperties', 'items']);
/** What these let a writer put where is not plain to see. */
const OPAQUE =
  /^(if|not|extends|dependen\w+|unevaluated\w+|propertyNames|(min|max)Properties|prefixItems|contains|discriminator|\$\w+Ref)$/;

/** Undefined unless that is all that the change does. */
export function additionsBetween(before: Schema, after: Schema): Additions | undefined {
  const queue: [Schema, Schema, Spot][] = [];
  const spots = new Map<Schema, Map<Schema, Spot>>();
  const spotOf = (was: Schema, is: Schema): Spot =>
    cached(
      cached(spots, was, () => new Map()),
      is,
      () => {
        const spot = emptySpot();
        if (identityOf(was) !== identityOf(is)) queue.push([was, is, spot]);
        return spot;
      },
    );
  const additions = { root: spotOf(before, after), isToClosed: true, isInUnion: false };
  for (const [was, is, spot] of queue) {
    if (outlineOf(was) !== outlineOf(is) || is.discriminator || is.selectedBy) return undefined;
    if ([...named(was, 'properties').keys()].some((name) => !named(is, 'properties').has(name))) return undefined;
    for (const [index, { target }] of is.references.entries()) {
      const old = was.references[index]?.target;
      if (old && target) spot.beside.push(spotOf(old, target));
    }
    for (const [keyword, part] of is.parts) {
      for (const [name, next] of part) {
        const old = named(was, keyword).get(name);
        if (!old) {
          if (is.assertions.required?.includes(name)) return undefined;
          spot.added.push(name);
          additions.isToClosed &&= was.raw.additionalProperties === false;
        } else if (identityOf(old) !== identityOf(next)) {
          if (!PASSABLE.has(keyword)) return undefined;
          additions.isInUnion ||= keyword === 'anyOf' || keyword === 'oneOf';
          if (BESIDE.includes(keyword)) spot.beside.push(spotOf(old, next));
          else if (keyword === 'items') spot.items.push(spotOf(old, next));
          else if (keyword === 'properties') spot.members.push({ name, spot: spotOf(old, next) });
          else
            spot.members.push({ pattern: keyword === 'patternProperties' ? name : undefined, spot: spotOf(old, next) });
        }
      }
    }
  }
  return additions;
}

function emptySpot(): Spot {
  const whole = lazy(() => {
    const all = reachable([spot], ({ beside }) => beside);
    return {
      added: all.flatMap(({ added }) => added),
      members: all.flatMap(({ members }) => members),
      items: all.flatMap(({ items }) => items),
    };
  });
  const spot: Spot = { added: [], beside: [], members: [], items: [], whole };
  return spot;
}

/** All that a schema says besides its properties and what its parts hold. */
function outlineOf(schema: Schema): string {
  const { assertions, parts, references, malformed, discriminator, selectedBy } = schema;
  const held = Array.from(parts).flatMap(([keyword, part]) =>
    keyword === 'properties' ? [] : [[keyword, ...part.keys()]],
  );
  const leading = references.map(({ keyword, target, text }) => (target ? keyword : text));
  const rest = [held.sort(), leading, malformed, discriminator, selectedBy, connectTypeOf(schema)];
  return textOf(assertions as Value) + JSON.stringify(rest);
}

/** Whether an earlier state is sure neither to write the added names where they go, nor to mind them there. */
export async function leavesFree(state: Written, additions: Additions, options: CompareOptions): Promise<boolean> {
  const isReplayOnly = options.wanted?.includes('forward') === false;
  if (additions.isInUnion && !isReplayOnly) return false;
  const seen = new Map<unknown, Map<Spot, boolean>>();
  // `isBounded`: a schema around it, of the same value, already limits the names to those that are declared.
  const queue = [{ written: state, spot: additions.root, isBounded: false }];
  for (const { written, spot, isBounded } of queue) {
    const { value: schema, follow } = written;
    const { added, members, items } = spot.whole();
    const visits = cached(seen, schema, () => new Map<Spot, boolean>());
    if (schema === false || added.length + members.length + items.length === 0) continue;
    if (visits.get(spot) === false || visits.get(spot) === isBounded) continue;
    visits.set(spot, isBounded);
    if (!isObject(schema) || Object.keys(schema).some((keyword) => OPAQUE.test(keyword))) return false;
    const visit = (value: unknown, next: Spot, isBounded = false): number =>
      queue.push({ written: { value, follow }, spot: next, isBounded });
    const { additionalProperties: rest = true } = schema;
    const properties = isObject(schema.properties) ? schema.properties : {};
    const patterns = isObject(schema.patternProperties) ? schema.patternProperties : {};
    const hasNames = Object.keys(properties).length > 0;
    const bounds = isBounded || rest === false || (options.jsonSchema === 'declared' && hasNames);

    const targets = '$ref' in schema ? await follow(String(schema.$ref)) : [];
    const beside = BESIDE.flatMap((keyword) => schema[keyword] ?? []);
    if (!targets || (!isReplayOnly && ('anyOf' in schema || 'oneOf' in schema))) return false;
    for (const target of targets) queue.push({ written: target, spot, isBounded });
    for (const each of beside) visit(each, spot, bounds && !('$ref' in schema));
    const leadsOn = targets.length + beside.length > 0;

    const listed = 'const' in schema ? [schema.const] : schema.enum;
    if (Array.isArray(listed)) {
      if (listed.some((each) => each instanceof Object)) return false;
      continue;
    }
    const mayBe = (type: string): boolean => [schema.type ?? type].flat().includes(type);
    if (mayBe('array') && ('items' in schema || !leadsOn)) for (const next of items) visit(schema.items, next);
    if (!mayBe('object') || added.length + members.length === 0) continue;

    const others = [...Object.values(patterns), ...(isObject(rest) ? [rest] : [])];
    const undeclared = [schema.required ?? []].flat().filter((name) => !Object.hasOwn(properties, String(name)));
    const isOpen = rest === true && !bounds && (!leadsOn || hasNames);
    // Any other member may hold anything, which matters not where the new version has the same patterns.
    const isMatched = ({ pattern }: Member): boolean => pattern !== undefined && Object.hasOwn(patterns, pattern);
    if (isOpen && (added.length > 0 || !members.every(isMatched))) return false;
    if (added.length > 0 && (others.length > 0 || (rest === false && !isReplayOnly && !additions.isToClosed)))
      return false;
    if (added.some((name) => Object.hasOwn(properties, name) || undeclared.includes(name))) return false;
    for (const { name, spot: next } of members) {
      if (undeclared.some((each) => each === (name ?? each))) return false;
      const own = name === undefined ? Object.keys(properties) : Object.hasOwn(properties, name) ? [name] : [];
      for (const each of [...own.map((key) => properties[key]), ...others]) visit(each, next);
    }
  }
  return true;
}
