import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { onceEach, type Repositories } from '../sources/linked.js';
import { lazy } from '../support/collections.js';

export interface ActionRepositories extends Repositories {
  /** Deletes what was fetched, so that no later step of the job finds it. */
  close(): Promise<void>;
}

/** Other repositories, as the action gets at them. */
export function actionRepositories(self: string, temp: string, retryDelay: number): ActionRepositories {
  let folder: string | undefined;
  const opener = lazy(async () => {
    folder = mkdtempSync(join(temp, 'evolvent-linked-'));
    return (await import('./linked.js')).openerFor(folder, retryDelay);
  });
  return {
    self: async () => self,
    open: onceEach(async (address, options) => (await opener())(address, options)),
    // What is left in `temp` must not cost the verdict.
    close: async () =>
      folder ? rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined) : undefined,
  };
}
