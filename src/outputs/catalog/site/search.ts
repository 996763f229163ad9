// What a page's script searches, and the choices that narrow a list.
import { compareText, unique } from '../../../support/collections.js';
import { oneLine, printable } from '../../plain.js';

export const NO_OWNER = 'No owner';

/** By the word that goes before a colon in a query. Tabs part the values. */
export type Facets = Record<string, string>;

export function facetsOf(lists: Record<string, readonly (string | undefined)[]>): Facets {
  const facets: Facets = {};
  for (const [facet, values] of Object.entries(lists)) {
    const text = printable(unique(values).filter(Boolean).join('\0').replace(/\s+/g, ' ').replaceAll('\0', '\t'));
    if (text) facets[facet] = text;
  }
  return facets;
}

/** CODEOWNERS can name several. */
export function ownersOf({ owner }: { owner?: string }): string[] {
  return owner ? oneLine(owner).split(/ (?=\S*@)/) : [];
}

export function ownerFacet(owned: { owner?: string }): string[] {
  return owned.owner ? ownersOf(owned) : [NO_OWNER];
}

/** `labels` are by facet. One that could narrow nothing is left out. */
export function searchView(
  noun: string,
  placeholder: string,
  rows: readonly { facets: Facets }[],
  labels: Record<string, string>,
): object {
  const filters = Object.entries(labels).flatMap(([facet, label]) => {
    const texts = unique(rows.map(({ facets }) => facets[facet]));
    const choices = unique(texts.flatMap((text) => text?.split('\t') ?? [])).sort(compareText);
    return texts.length > 1 ? { facet, label, choices } : [];
  });
  return { noun, placeholder, filters };
}
