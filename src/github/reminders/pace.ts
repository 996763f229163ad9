// GitHub allows 80 content creations a minute and 500 an hour, and the gate shares them and the hour's requests.
import { setTimeout as sleep } from 'node:timers/promises';
import type { GitHub } from '../client.js';
import type { ReminderIssue } from './issues.js';

const HOUR = 3_600_000;
const MOST_WRITES_AN_HOUR = 400;
const REQUESTS_KEPT_FOR_THE_GATE = 200;

export class Pace {
  private writesLeft = MOST_WRITES_AN_HOUR;
  private requestsLeft = Number.POSITIVE_INFINITY;
  private lastWrite = Number.NEGATIVE_INFINITY;

  /** `delay` is the least time between two writes, in milliseconds. */
  constructor(
    { api }: GitHub,
    private readonly delay: number,
  ) {
    api.hook.after('request', ({ headers }) => {
      this.requestsLeft = Number(headers['x-ratelimit-remaining'] ?? Number.POSITIVE_INFINITY);
    });
  }

  get hasRoom(): boolean {
    return this.writesLeft > 0 && this.requestsLeft > REQUESTS_KEPT_FOR_THE_GATE;
  }

  /** Counts what earlier runs wrote in the hour before `now`: one write opens an issue, and two remind of it. */
  deduct(issues: readonly ReminderIssue[], now: number): void {
    for (const { createdAt, updatedAt } of issues) {
      if (updatedAt > now - HOUR) this.writesLeft -= createdAt > now - HOUR ? 1 : 2;
    }
  }

  async write<Reply>(send: () => Promise<Reply>): Promise<Reply> {
    const wait = this.lastWrite + this.delay - performance.now();
    if (wait > 0) await sleep(wait);
    this.writesLeft--;
    return send().finally(() => {
      this.lastWrite = performance.now();
    });
  }
}
