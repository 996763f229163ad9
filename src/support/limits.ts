/** Input past these is refused by name, never judged safe. docs/limits.md lists them for users. */
export const limits = {
  /** Of a larger file only the beginning is read. Below it, a file too large to parse is still known for what it is. */
  fileBytes: 16 * 1024 * 1024,
  parsedBytes: 4 * 1024 * 1024,
  usageBytes: 32 * 1024 * 1024,
  nesting: 400,
  documentNodes: 100_000,
  idlTokens: 200_000,
  problemsOfDocument: 50,
  findingsWithWitnesses: 500,
  findingsWithEdits: 200,
  /** An edit in a report holds whole lines, and a minified file is one line. */
  editCharacters: 10_000,
} as const;
