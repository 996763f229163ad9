// Findings that read alike are shown together. Each stays a finding of its own, with its fingerprint.
import type { Finding } from '../report/report.js';
import { groupBy, unique } from '../support/collections.js';

/** The first is shown in full, and stands for the others. */
export type Alike = readonly [first: Finding, ...others: Finding[]];

/** Fewer are read as quickly one by one. */
const FEWEST = 4;

/** In the order of each group's first finding. Those that hurt, block or pass in different ways are never together. */
export function alikeIn(findings: readonly Finding[]): Alike[] {
  const groups = groupBy(findings, ({ rule, class: rank, needs, sanction, role, backward, forward, version }) =>
    JSON.stringify([rule, rank, needs, sanction?.by, role, backward, forward, version]),
  );
  const large = [...groups.values()].filter(({ length }) => length >= FEWEST);
  const others = new Map(large.map(([first, ...rest]) => [first, rest]));
  const folded = new Set([...others.values()].flat());
  return findings.filter((finding) => !folded.has(finding)).map((first) => [first, ...(others.get(first) ?? [])]);
}

/** The first finding, with the consumers and events of them all. */
export function together(group: Alike): Finding {
  const [first] = group;
  if (group.length === 1) return first;
  const consumers = unique(group.flatMap((each) => each.consumers ?? []));
  const isKnown = consumers.length > 0 || group.every((each) => each.consumers);
  return {
    ...first,
    consumers: isKnown ? consumers : undefined,
    consumerDetails: Object.fromEntries(group.flatMap((each) => Object.entries(each.consumerDetails ?? {}))),
    events: group.some(({ events }) => events)
      ? unique(group.flatMap(({ events, contract }) => events ?? contract))
      : undefined,
  };
}
