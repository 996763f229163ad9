// Terraform knows a resource by its address, and destroys what the configuration no longer has under it.
import type { Block } from './hcl.js';

/** Stands in an address for a key that could not be worked out. */
export const UNKNOWN_KEY = '[?]';

/** What the `moved` and `removed` blocks of one module say. */
export interface Refactorings {
  moves: readonly { from: string; to: string }[];
  /** Left in place, and no longer managed. */
  released: readonly string[];
}

export interface TerraformOwner {
  /** The root module. */
  folder: string;
  /** As Terraform prints it: `module.shop["eu"].kafka_topic.orders[0]`. */
  address: string;
  /** The modules on the way to it, each with what its own addresses begin with. */
  modules: readonly (Refactorings & { prefix: string })[];
}

const KEY = /\[("(?:[^"\\]|\\.)*"|[^\]]*)\]/g;
/** Moves may be chained. Terraform refuses a circle. */
const MOST_ADDRESSES = 1000;

export function refactoringsIn(blocks: readonly Block[]): Refactorings {
  const ofType = (type: string, among = blocks): Block[] => among.filter(({ words }) => words[0] === type);
  const textOf = (block: Block, key: string): string =>
    block.attributes.get(key)?.text.replace(/("(?:[^"\\]|\\.)*")|\s/g, '$1') ?? '';
  const keeps = (block: Block): boolean =>
    ofType('lifecycle', block.blocks).some((lifecycle) => textOf(lifecycle, 'destroy') === 'false');
  return {
    moves: ofType('moved').map((block) => ({ from: textOf(block, 'from'), to: textOf(block, 'to') })),
    released: ofType('removed')
      .filter(keeps)
      .map((block) => textOf(block, 'from')),
  };
}

export function withoutKeys(address: string): string {
  return address.replace(KEY, '');
}

export function isAmong(address: string, wholes: readonly string[]): boolean {
  return wholes.some((whole) => `${withoutKeys(address)}.`.startsWith(`${whole}.`));
}

/** Whether what stood at the old address becomes the new owner's, or is at least left in place. */
export function survives(former: string, { address, modules }: TerraformOwner): boolean {
  const keyed = [former, address].some((each) => each.includes(UNKNOWN_KEY)) ? withoutKeys : String;
  const [from, to] = [keyed(former), keyed(address)];
  if (from === to) return true;
  const moves = modules.flatMap(({ prefix, moves }) =>
    moves.map((move) => ({ from: keyed(prefix + move.from), to: keyed(prefix + move.to) })),
  );
  const reached = new Set([from]);
  for (const each of reached) {
    if (reached.size > MOST_ADDRESSES) break;
    for (const move of moves) reached.add(moved(each, move));
  }
  const released = modules.flatMap(({ prefix, released }) => released.map((each) => withoutKeys(prefix) + each));
  if (reached.has(to) || [...reached].some((each) => isAmong(each, released))) return true;
  // A resource that gains or loses `count` moves to or from index 0, unless a block names it. A module does not.
  const resource = to.replace(/\[0\]$/, '');
  const isNamed = moves.some((move) => [move.from, move.to].some((each) => withoutKeys(each) === withoutKeys(to)));
  return !isNamed && [...reached].some((each) => each.replace(/\[0\]$/, '') === resource);
}

/** With a key on either side, a move is of that one instance. With none, it is of them all. */
function moved(address: string, { from, to }: Refactorings['moves'][number]): string {
  const rest = address.slice(from.length);
  const isOfAll = !from.endsWith(']') && !to.endsWith(']');
  return address.startsWith(from) && (isOfAll ? /^($|[.[])/ : /^($|\.)/).test(rest) ? to + rest : address;
}
