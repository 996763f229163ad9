// What is kept between runs, hidden at the top of our comment. docs/internals/stored-formats.md describes the format.
import { createHmac } from 'node:crypto';
import { compareText, isObject, unique } from '../../support/collections.js';
import { sha256 } from '../../support/sha256.js';

export const MARKER = '<!-- evolvent:gate -->';

/** The two labels, by their part: the one that requests an override and the one that approves. */
export const ROLES = ['override', 'approval'] as const;
export type Role = (typeof ROLES)[number];

export interface Grant {
  /** The event that added the label. Who did so, and their rights, are read live and never stored. */
  event: number;
  commit: string;
  /** A digest of the request that it answered. Absent for a review. */
  request?: string;
  /** A digest of the fingerprints that it covers. */
  set: string;
  /** Absent when there are too many to store. It then covers exactly the whole set, or nothing. */
  fingerprints?: readonly string[];
  seal?: string;
}

export interface GateRecord {
  /** The newest workflow run that wrote the comment. */
  run: number;
  /** A digest of the fingerprints that the comment shows as needing approval. */
  shown: string;
  /** Labels up to this event were added before the comment showed those. */
  after: number;
  /** The labels that the writing run took off. */
  tookOff: Role[];
  /** Oldest first. */
  grants: Grant[];
}

/** With a key, only a sealed grant counts. `scope` names the pull request, so that a seal holds nowhere else. */
export interface Sealing {
  key?: string;
  scope: string;
}

const FORMAT = 1;
const RECORD = new RegExp(`^${MARKER}\\r?\\n<!-- evolvent:record (\\{.*\\}) -->`);
/** At 16 characters each, these leave a quarter of the comment for people. */
const MOST_FINGERPRINTS = 3000;

export function digestOf(parts: readonly string[]): string {
  return sha256(unique(parts).sort(compareText).join('\n')).slice(0, 32);
}

function sealOf({ event, commit, request = '', set }: Grant, { key, scope }: Sealing): string | undefined {
  if (!key) return undefined;
  return createHmac('sha256', key).update([scope, event, commit, request, set].join('\n')).digest('hex');
}

/** The first two lines of the comment. */
export function writeRecord({ grants, ...record }: GateRecord, sealing: Sealing): string {
  let room = MOST_FINGERPRINTS;
  const stored = grants.toReversed().map((grant) => {
    const { fingerprints = [], ...rest } = grant;
    const fits = fingerprints.length > 0 && fingerprints.length <= room;
    if (fits) room -= fingerprints.length;
    const covers = fits ? Buffer.from(fingerprints.join(''), 'hex').toString('base64') : undefined;
    return { ...rest, seal: grant.seal ?? sealOf(grant, sealing), covers };
  });
  const json = JSON.stringify({ format: FORMAT, ...record, grants: stored.reverse() });
  return `${MARKER}\n<!-- evolvent:record ${json} -->\n`;
}

/** Undefined when it is damaged or of an unknown format, which grants nothing. */
export function readRecord(body: string, sealing: Sealing): GateRecord | undefined {
  try {
    const { format, run, shown, after, tookOff, grants } = JSON.parse(RECORD.exec(body)?.[1] ?? '');
    if (format !== FORMAT || !Number.isInteger(run) || !Number.isInteger(after) || !isHex(shown)) return undefined;
    return {
      run,
      shown,
      after,
      tookOff: ROLES.filter((role) => tookOff.includes(role)),
      grants: (grants as unknown[]).slice(-ROLES.length).flatMap((grant) => readGrant(grant, sealing) ?? []),
    };
  } catch {
    return undefined;
  }
}

function readGrant(stored: unknown, sealing: Sealing): Grant | undefined {
  if (!isObject(stored)) return undefined;
  const { event, commit, request, set, covers, seal } = stored;
  if (typeof event !== 'number' || !isHex(commit) || !isHex(set)) return undefined;
  const packed = typeof covers === 'string' ? Buffer.from(covers, 'base64').toString('hex') : '';
  const fingerprints = packed.match(/.{24}/g) ?? undefined;
  if (fingerprints && digestOf(fingerprints) !== set) return undefined;
  const [answered, sealed] = [request, seal].map((text) => (isHex(text) ? text : undefined));
  const grant = { event, commit, request: answered, set, fingerprints, seal: sealed };
  return !sealing.key || sealed === sealOf(grant, sealing) ? grant : undefined;
}

function isHex(value: unknown): value is string {
  return typeof value === 'string' && /^[0-9a-f]{1,64}$/.test(value);
}
