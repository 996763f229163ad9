import { groupBy } from '../support/collections.js';
import { sha256 } from '../support/sha256.js';

/** Backstage's limit for a name. */
const LONGEST = 63;
const DIGEST_LENGTH = 10;
const ROOM = LONGEST - DIGEST_LENGTH - 1;
/** Windows keeps these for devices, whatever the extension. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d)?$/;

/** Lower-case words with hyphens between them. It may be empty. */
export function slugOf(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, '-')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '');
}

/** A slug of its own for each item. One that is shared or unfit ends in a digest of the key, so order plays no part. */
export function distinctSlugs<Item>(
  items: readonly Item[],
  slugFor: (item: Item) => string,
  keyOf: (item: Item) => string,
): Map<Item, string> {
  const slugs = new Map<Item, string>();
  for (const [slug, alike] of groupBy(items, slugFor)) {
    const isFit = alike.length === 1 && slug.length <= LONGEST && !RESERVED.test(slug);
    // The end of a long name tells more than its namespace does.
    const kept = slug.length > ROOM ? slug.slice(-ROOM).replace(/^[a-z\d]*[-_.]/, '') : slug;
    for (const item of alike) slugs.set(item, isFit ? slug : [kept, digestOf(keyOf(item))].filter(Boolean).join('-'));
  }
  return slugs;
}

function digestOf(key: string): string {
  return sha256(key).slice(0, DIGEST_LENGTH);
}
