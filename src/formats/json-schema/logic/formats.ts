import { fullFormats } from 'ajv-formats/dist/formats.js';
import { above, and, implies, isType, matches, multiple, not, opaque, type Term, TRUE } from './terms.js';

const LEAP_YEAR = '(?:\\d\\d(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)';
const DAY = '(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)';
const DATE = `(?:\\d{4}-${DAY}|${LEAP_YEAR}-02-29)`;
const HOUR = '(?:[01]\\d|2[0-3])';
const CLOCK = `${HOUR}:[0-5]\\d:[0-5]\\d(?:\\.\\d+)?`;
const ZONE = `(?:z|[+-]${HOUR}(?::?[0-5]\\d)?)`;
const SCHEME = '^[a-z][a-z0-9+.-]*:[^"?#][^"]*$';
const IRI = '^[^\\x00-\\x20<>\\\\^`{|}]*$';
const EMAIL = '^[^\\x00-\\x20@]+@[^\\x00-\\x20@]+$';
const BASE64 = '[a-z0-9+/]';

function ajvPattern(name: keyof typeof fullFormats): string {
  return (fullFormats[name] as RegExp).source;
}

/** An example of each format, then the patterns that its strings match. A narrower format repeats a wider one's. */
function stringFormat(name: string): [example: string, ...patterns: string[]] | undefined {
  switch (name) {
    case 'date':
      return ['2025-01-15', `^${DATE}$`];
    case 'time':
      return ['09:30:00Z', `^${CLOCK}${ZONE}$`];
    case 'iso-time':
      return ['09:30:00', `^${CLOCK}${ZONE}?$`];
    case 'date-time':
      return ['2025-01-15T09:30:00Z', `^${DATE}[t\\s]${CLOCK}${ZONE}$`];
    case 'iso-date-time':
      return ['2025-01-15T09:30:00', `^${DATE}[t\\s]${CLOCK}${ZONE}?$`];
    case 'duration':
      return ['P1D', ajvPattern(name)];
    case 'uuid':
      return ['3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b', '^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$'];
    case 'email':
      return ['user@example.com', ajvPattern(name), EMAIL];
    case 'idn-email':
      return ['usér@example.com', EMAIL];
    case 'hostname':
      return ['example.com', ajvPattern(name)];
    case 'ipv4':
      return ['192.0.2.1', ajvPattern(name)];
    case 'ipv6':
      return ['2001:db8::1', ajvPattern(name)];
    case 'uri':
      return ['https://example.com/a', ajvPattern('uri-reference'), SCHEME, IRI];
    case 'url':
      return [
        'https://example.com/a',
        ajvPattern('uri-reference'),
        SCHEME,
        IRI,
        '^(?:https?|ftp)://[^/?#]+\\.[a-z]{2}',
      ];
    case 'uri-reference':
      return ['/a', ajvPattern(name), IRI];
    case 'iri':
      return ['https://example.com/é', SCHEME, IRI];
    case 'iri-reference':
      return ['/é', IRI];
    case 'uri-template':
      return ['/a/{id}', ajvPattern(name)];
    case 'json-pointer':
      return ['/a', ajvPattern(name)];
    case 'json-pointer-uri-fragment':
      return ['#/a', ajvPattern(name)];
    case 'relative-json-pointer':
      return ['0/a', ajvPattern(name)];
    case 'byte':
      return ['dGV4dA==', `^(?:${BASE64}{4})*(?:${BASE64}{2}==|${BASE64}{3}=)?$`];
    default:
      return undefined;
  }
}

const HINTS = ['float', 'double', 'password', 'binary'];

export function isKnownFormat(name: string): boolean {
  return HINTS.includes(name) || ['int32', 'int64', 'regex'].includes(name) || stringFormat(name) !== undefined;
}

export function formatTerm(name: string): Term {
  if (HINTS.includes(name)) return TRUE;
  if (name === 'int64') return implies(isType('number'), multiple(1));
  if (name === 'int32') {
    return implies(isType('number'), and([multiple(1), above(-(2 ** 31), true), not(above(2 ** 31, true))]));
  }
  // Regular expressions are no regular language, but these beginnings are surely not one.
  if (name === 'regex') return implies(isType('string'), and([not(matches('^[*+?)]')), opaque('format regex')]));
  const [example, ...patterns] = stringFormat(name) ?? [];
  if (example === undefined) return implies(isType('string'), opaque(`format ${name}`));
  return implies(isType('string'), and(patterns.map((source) => matches(source, { ignoreCase: true, example }))));
}
