import { existsSync, readFileSync } from 'node:fs';
import { CouldNotCheckError } from '../../support/errors.js';
import { code } from '../../support/words.js';

/** What the user, GitLab or GitHub says of the repository being checked. */
export function isDeclaredPublic(): boolean | undefined {
  const { EVOLVENT_VISIBILITY: stated, CI_PROJECT_VISIBILITY, GITHUB_EVENT_PATH } = process.env;
  if (stated && stated !== 'public' && stated !== 'private')
    throw new CouldNotCheckError(`\`EVOLVENT_VISIBILITY\` is ${code(stated)}. Write \`public\` or \`private\`.`);
  if (stated || CI_PROJECT_VISIBILITY) return (stated || CI_PROJECT_VISIBILITY) === 'public';
  // A container often has the variable without the file.
  const event = GITHUB_EVENT_PATH && existsSync(GITHUB_EVENT_PATH) ? readFileSync(GITHUB_EVENT_PATH, 'utf8') : '{}';
  const isPrivate: unknown = JSON.parse(event).repository?.private;
  return typeof isPrivate === 'boolean' ? !isPrivate : undefined;
}
