/** Alike for `crm-sync`, `CrmSync`, `CRM Sync` and `component:default/crm-sync`. */
export function spellingOf(name: string): string {
  const bare = name.toLowerCase().replace(/^(component:)?(default\/)?/, '');
  return bare.replace(/[\s._-]+/g, '') || name;
}

/** The usual ways to write a name, for a search that heeds case and punctuation. */
export function waysToWrite(name: string): string[] {
  const words = name.split(/[\s._-]+|(?<=[a-z\d])(?=[A-Z])/).filter(Boolean);
  const lower = words.map((word) => word.toLowerCase());
  const capitalised = lower.map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  const joined = [
    ...['-', '_', '.'].map((mark) => lower.join(mark)),
    ...['', ' '].map((mark) => capitalised.join(mark)),
    [lower[0], ...capitalised.slice(1)].join(''),
  ];
  return [name, ...joined].filter(Boolean);
}
