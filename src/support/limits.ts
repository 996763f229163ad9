/** Input past these is refused by name, never judged safe. docs/limits.md lists them for users. */
export const limits = {
  fileBytes: 16 * 1024 * 1024,
  usageBytes: 32 * 1024 * 1024,
  nesting: 400,
  documentNodes: 2_000_000,
  findingsWithWitnesses: 500,
} as const;
