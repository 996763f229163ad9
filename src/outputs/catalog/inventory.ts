// What the exports for other catalogs have in common.
import type { Catalog, CatalogEvent, Stage } from '../../report/catalog.js';
import { cached, compareText } from '../../support/collections.js';

/** An application that writes or reads something. */
export interface Service {
  name: string;
  owner?: string;
  produces: CatalogEvent[];
  consumes: CatalogEvent[];
  /** Those that it reads. */
  topics: string[];
}

export function servicesIn({ events, topics }: Catalog): Service[] {
  const services = new Map<string, Service>();
  const named = (name: string, owner?: string): Service => {
    const service = cached(services, name, (): Service => ({ name, produces: [], consumes: [], topics: [] }));
    service.owner ??= owner;
    return service;
  };
  for (const event of events)
    for (const { name, owner } of event.consumers ?? []) named(name, owner).consumes.push(event);
  for (const topic of topics)
    for (const { name, owner } of topic.consumers ?? []) named(name, owner).topics.push(topic.name);
  for (const event of events) for (const name of event.producers) named(name, event.owner).produces.push(event);
  return [...services.values()].sort((a, b) => compareText(a.name, b.name));
}

/** CODEOWNERS writes a team as `@org/team` and a person as `@login` or an address. Any other text names a team. */
export function ownersIn(owner?: string): { kind: 'user' | 'group'; name: string }[] {
  if (!owner?.trim()) return [];
  const words = owner.trim().split(/[\s,]+/);
  return (words.every((word) => word.includes('@')) ? words : [owner.trim()]).map((word) => {
    const isUser = /^user:|^[^/]*@[^/]*$/.test(word);
    return { kind: isUser ? 'user' : 'group', name: word.replace(/^.*[/:]|^@/, '').replace(/@.*/, '') };
  });
}

/** What a consumer should know of a deprecation, as sentences. */
export function deprecationNote({ reason, replacement, sunset }: Stage): string {
  return [reason, replacement.length > 0 && `Use ${replacement.join(' or ')}.`, sunset && `Its sunset is ${sunset}.`]
    .filter(Boolean)
    .join(' ');
}

/** The facts that neither tool has a place of its own for. */
export function propertiesOf(event: CatalogEvent): Record<string, string> {
  const { name, repository, path, format, mode, version, timing, authority, subject, classification, sunset } = event;
  const lists = {
    topics: event.topics,
    producers: event.producers,
    replacement: event.replacement,
    consumers: event.consumers?.map((consumer) => consumer.name) ?? ['unknown'],
  };
  const all = [
    ...Object.entries({
      name,
      repository,
      path,
      format,
      mode,
      version,
      timing,
      authority,
      subject,
      classification,
      sunset,
    }),
    ...Object.entries(lists).map(([key, list]) => [key, list.join(', ')]),
  ];
  return Object.fromEntries(all.filter(([, value]) => value));
}
