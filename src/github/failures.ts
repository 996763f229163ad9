import { CouldNotCheckError, messageOf } from '../support/errors.js';

/** A request that failed. With a `wait`, in milliseconds, it is worth sending again after that long. */
export class GitHubError extends CouldNotCheckError {
  constructor(
    message: string,
    readonly status?: number,
    readonly wait?: number,
  ) {
    super(message);
  }
}

interface RequestFailure {
  response?: { status: number; headers: Record<string, string | undefined> };
}

/** With no header to obey, GitHub asks for a minute's wait, which is this many first delays. */
const SECONDARY_LIMIT_DELAYS = 60;

export function failureOf(error: unknown, firstDelay: number): GitHubError {
  const { response } = error as RequestFailure;
  const cause = messageOf(error)
    .replace(/\s+/g, ' ')
    .replace(/ - \S*$|\.$/, '')
    .slice(0, 200);
  if (!response) return new GitHubError(`GitHub could not be reached: ${cause}.`, undefined, 0);
  const { status, headers } = response;
  const failure = (wait?: number): GitHubError => new GitHubError(`GitHub answered ${status}: ${cause}.`, status, wait);
  if (status < 500 && status !== 403 && status !== 429) return failure();
  if (headers['retry-after']) return failure(Number(headers['retry-after']) * 1000 || 0);
  if (status >= 500) return failure(0);
  if (headers['x-ratelimit-remaining'] === '0')
    return failure(Math.max(0, Number(headers['x-ratelimit-reset']) * 1000 - Date.now() || 0));
  return failure(status === 429 || /rate limit/i.test(cause) ? SECONDARY_LIMIT_DELAYS * firstDelay : undefined);
}

/** Whether GitHub refused for good, with one of these statuses. A rate limit also answers 403, and is no refusal. */
export function isRefusal(error: unknown, ...statuses: number[]): boolean {
  return error instanceof GitHubError && error.wait === undefined && statuses.includes(error.status ?? 0);
}

/** Undefined when GitHub refuses with one of these statuses. */
export async function unlessRefused<Reply>(request: Promise<Reply>, ...statuses: number[]): Promise<Reply | undefined> {
  try {
    return await request;
  } catch (error) {
    if (isRefusal(error, ...statuses)) return undefined;
    throw error;
  }
}
