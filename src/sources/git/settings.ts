// git's settings for a fetch. They go by the environment, so that a token is in no file and no list of arguments.

export type Setting = readonly [key: string, value: string];

/** How git passes on a server's refusal. GitHub says of a private repository that it is not found. */
export const REFUSED =
  /could not read (Username|Password)|Authentication failed|returned error: 40[134]|repository '.*' not found/;

/** Sends the token to `server`, which ends in a slash, and nowhere else. */
export function tokenSettings(server: string, token?: string): Setting[] {
  const header = `http.${server}.extraheader`;
  const credentials = Buffer.from(`x-access-token:${token}`).toString('base64');
  return [
    // After a redirect, git would send the header to the new host.
    [`http.${server}.followRedirects`, 'false'],
    ...(token ? ['', `AUTHORIZATION: basic ${credentials}`].map((value) => [header, value] as const) : []),
  ];
}

/** A transfer that stands still for this long fails. */
export function stallSettings(seconds: number): Setting[] {
  return [
    ['http.lowSpeedLimit', '1'],
    ['http.lowSpeedTime', String(seconds)],
  ];
}

/** In the variable that `git -c` uses, after any that the job has set. `GIT_CONFIG_COUNT` takes git 2.31. */
export function configuration(settings: readonly Setting[]): Record<string, string> {
  const quoted = settings.map(([key, value]) => `'${`${key}=${value}`.replaceAll("'", "'\\''")}'`);
  return { GIT_CONFIG_PARAMETERS: [process.env.GIT_CONFIG_PARAMETERS ?? '', ...quoted].join(' ').trim() };
}
