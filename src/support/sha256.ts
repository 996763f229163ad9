import { createHash } from 'node:crypto';

/** In hexadecimal. Fingerprints and stored records rest on it. */
export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
