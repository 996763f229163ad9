import type { Example, Patch } from '../../rules/rule.js';
import { count } from '../../support/words.js';

/** A file of an example, each line marked with `+`, `-` or a space. */
export interface ShownFile {
  path: string;
  status: string;
  diff: string;
}

/** The example's history, its base, and what the pull request does to it. */
export function filesOf({ earlier = [], before, after, registered, usage, repositories = {} }: Example): ShownFile[] {
  const base: Patch = Object.assign({}, ...earlier, before);
  const past = earlier.flatMap((patch) =>
    Object.entries(patch)
      .filter(([path, text]) => text !== null && text !== base[path])
      .map(([path, text]) => ({ path, status: 'in an earlier commit', diff: diffOf(text, text) })),
  );
  const present = Object.entries({ ...base, ...after }).flatMap(([path, text]) =>
    text || base[path] ? { path, status: statusOf(base[path], text), diff: diffOf(base[path], text) } : [],
  );
  const inRegistry = (registered ? [registered] : []).map(({ subject, mode, schema }) => ({
    path: subject,
    status: `in the registry, whose mode is ${mode}`,
    diff: diffOf(schema, schema),
  }));
  const given = usage ? [{ path: 'groups.txt', status: 'given as `--usage`', diff: diffOf(usage, usage) }] : [];
  const linked = Object.entries(repositories).flatMap(([name, files]) =>
    Object.entries(files).map(([path, text]) => ({ path, status: `in \`${name}\``, diff: diffOf(text, text) })),
  );
  return [...given, ...inRegistry, ...linked, ...past, ...present];
}

export function settingOf({ cloneDepth }: Example): string | undefined {
  return cloneDepth === undefined ? undefined : `In a clone that holds only the last ${count(cloneDepth, 'commit')}.`;
}

type Text = string | null | undefined;

function statusOf(before: Text, after: Text): string {
  if (!before) return 'added';
  if (!after) return 'deleted';
  return before === after ? 'unchanged' : 'changed';
}

/** Examples are a few lines long, so it is enough to keep each line that can still be matched. */
function diffOf(before: Text, after: Text): string {
  const [old = [], next = []] = [before, after].map((text) => (text ? text.trimEnd().split('\n') : []));
  const marked: string[] = [];
  for (const line of old) {
    const at = next.indexOf(line);
    if (at < 0) marked.push(`- ${line}`);
    else marked.push(...next.splice(0, at).map((added) => `+ ${added}`), `  ${next.shift()}`);
  }
  return [...marked, ...next.map((added) => `+ ${added}`)].map((line) => line.trimEnd()).join('\n');
}
