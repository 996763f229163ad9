import { cached, isObject, lazy } from '../../support/collections.js';
import { dayOf } from '../../support/days.js';
import { CouldNotCheckError } from '../../support/errors.js';
import { code } from '../../support/words.js';
import { type RegisteredVersion, type Registry, type RegistrySettings, registeredFormat } from '../registry.js';
import { connect, type Environment } from './http.js';

type Settings = Exclude<RegistrySettings, { type: 'glue' }>;

interface SchemaReply {
  version: number;
  schema: string;
  schemaType?: string;
  references?: { name: string; subject: string; version: number }[] | null;
  metadata?: { tags?: Record<string, string[]> | null; properties?: Record<string, string> | null } | null;
  ts?: number;
}

/** No such subject, version or setting. Any other 404 comes from a wrong address. */
const ABSENT = [40401, 40402, 40408];
const PAGE_SIZE = 1000;
const HINT =
  'Set EVOLVENT_REGISTRY_USERNAME and EVOLVENT_REGISTRY_PASSWORD, or EVOLVENT_REGISTRY_TOKEN, to credentials that can read it.';

const isSchema = (body: unknown): body is SchemaReply => isObject(body) && typeof body.schema === 'string';

/** The read API that Confluent, Karapace, Redpanda and Apicurio share. */
export function confluentRegistry(settings: Settings, environment: Environment): Registry {
  const connection = connect(settings.url, environment, HINT);
  const headers = headersFor(settings, environment);
  const get = async <Body>(path: string, fits: (body: unknown) => body is Body): Promise<Body | undefined> => {
    const reply = await connection.send(() => new Request(settings.url.replace(/\/+$/, '') + path, { headers }));
    if (reply.status === 200 && fits(reply.body)) return reply.body;
    if (reply.status === 404 && isObject(reply.body) && ABSENT.includes(Number(reply.body.error_code)))
      return undefined;
    throw connection.refusal(reply);
  };
  const schemas = new Map<string, Promise<SchemaReply | undefined>>();
  const schemaAt = (subject: string, version: number | string, query = ''): Promise<SchemaReply | undefined> => {
    const path = `/subjects/${encodeURIComponent(subject)}/versions/${encodeURIComponent(version)}${query}`;
    return cached(schemas, path, () => get(path, isSchema));
  };

  const collect = async ({ references }: SchemaReply, found: Map<string, string>): Promise<Map<string, string>> => {
    const fresh = (references ?? []).filter(({ name }) => !found.has(name));
    for (const { name } of fresh) found.set(name, '');
    await Promise.all(
      fresh.map(async ({ name, subject, version }) => {
        // What is referred to can be soft-deleted and still be in use.
        const target = await schemaAt(subject, version, '?deleted=true');
        if (!target)
          throw new CouldNotCheckError(
            `A registered schema refers to version ${version} of ${code(subject)}, which the registry lacks.`,
          );
        await collect(target, found.set(name, target.schema));
      }),
    );
    return found;
  };
  const versionOf = async (reply: SchemaReply): Promise<RegisteredVersion> => ({
    number: reply.version,
    format: registeredFormat(reply.schemaType),
    text: reply.schema,
    references: await collect(reply, new Map()),
    registeredOn: reply.ts ? dayOf(reply.ts) : undefined,
    owner: reply.metadata?.properties?.owner ?? reply.metadata?.properties?.owner_email,
    tags: reply.metadata?.tags ?? {},
  });

  // Some servers cap a page below what is asked and some ignore paging, so the end is a page with nothing new.
  const numbersOf = async (subject: string, latest: number): Promise<number[]> => {
    const numbers = new Set<number>();
    for (let known = -1; numbers.size > known && numbers.size < latest; ) {
      known = numbers.size;
      const page = await get(
        `/subjects/${encodeURIComponent(subject)}/versions?offset=${known}&limit=${PAGE_SIZE}`,
        Array.isArray,
      );
      for (const number of page ?? []) numbers.add(number);
    }
    return [...numbers].filter((number) => number < latest).sort((a, b) => b - a);
  };

  return {
    async subject(name) {
      // A URL would read these as a step up.
      const latest = /^\.\.?$/.test(name) ? undefined : await schemaAt(name, 'latest');
      if (!latest) return undefined;
      return {
        name,
        latest: await versionOf(latest),
        mode: lazy(async () => {
          const config =
            (await get(`/config/${encodeURIComponent(name)}?defaultToGlobal=true`, isObject)) ??
            (await get('/config', isObject));
          return typeof config?.compatibilityLevel === 'string'
            ? config.compatibilityLevel.toLowerCase().replace('_', '-')
            : undefined;
        }),
        earlier: lazy(async () => {
          const replies = await Promise.all(
            (await numbersOf(name, latest.version)).map((number) => schemaAt(name, number)),
          );
          return Promise.all(replies.filter((reply) => reply !== undefined).map(versionOf));
        }),
      };
    },
  };
}

function headersFor({ cluster, identityPool }: Settings, environment: Environment): Record<string, string> {
  const [token, username, password = ''] = ['TOKEN', 'USERNAME', 'PASSWORD'].map((name) =>
    environment[`EVOLVENT_REGISTRY_${name}`]?.trim(),
  );
  const basic = username && `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
  const authorization = token ? `Bearer ${token}` : basic;
  return {
    accept: 'application/vnd.schemaregistry.v1+json, application/json',
    ...(authorization && { authorization }),
    ...(cluster && { 'target-sr-cluster': cluster }),
    ...(identityPool && { 'confluent-identity-pool-id': identityPool }),
  };
}
