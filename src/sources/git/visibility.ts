import pRetry from 'p-retry';

const TIMEOUT = 10_000;
const REFUSALS = [401, 403, 404];

/**
 * Whether a stranger can clone the repository at this web address. Undefined when the server does not say.
 * It is not asked through git, which would sign in with whatever the machine holds.
 */
export function isOpenToAll(url: string, retryDelay: number): Promise<boolean | undefined> {
  const ask = async (): Promise<boolean> => {
    const reply = await fetch(`${url}/info/refs?service=git-upload-pack`, {
      headers: { 'git-protocol': 'version=2' },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT),
    });
    await reply.body?.cancel();
    if (REFUSALS.includes(reply.status)) return false;
    // A page that asks the visitor to sign in also comes with 200.
    if (reply.ok && reply.headers.get('content-type')?.includes('git-upload-pack')) return true;
    throw new Error(`The server answered ${reply.status}.`);
  };
  return pRetry(ask, { retries: 1, minTimeout: retryDelay }).catch(() => undefined);
}
