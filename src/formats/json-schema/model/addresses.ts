import { unescape as percentDecoded } from 'node:querystring';

/** Gives files and relative `$id`s an address to resolve against. It is never fetched. */
const REPOSITORY = 'repository://root/';

export function addressOfPath(path: string): string {
  return REPOSITORY + path.split('/').map(encodeURIComponent).join('/');
}

/** Where a reference or `$id` leads from `base`, without its fragment. */
export function addressOf(text: string, base: string): string | undefined {
  const [address = ''] = text.split('#');
  if (address === '' || address === './') return base;
  return URL.canParse(address, base) ? new URL(address, base).href : undefined;
}

export function fragmentOf(text: string): string {
  return text.includes('#') ? percentDecoded(text.slice(text.indexOf('#') + 1)) : '';
}

export function isInRepository(address: string): boolean {
  return address.startsWith(REPOSITORY);
}

/** With no scheme, host or leading slash. */
export function pathOfAddress(address: string): string {
  return percentDecoded(address.replace(/^[a-z][\w+.-]*:(\/\/[^/]*)?\/?/i, ''));
}
