/** The check could not run. The message names the cause and what to do; it is shown with no stack trace. */
export class CouldNotCheckError extends Error {
  override name = 'CouldNotCheckError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
