import type { Comparison } from './comparison.js';

/** The base is what runs, and the head is what is to go out. Neither need descend from the other. */
export interface Deployment extends Comparison {
  /** What runs, as the user named it. */
  running?: string;
  /** It can take a fetch of the history, so it is asked only when a contract or the policy differs. */
  course(): Promise<Course>;
}

export interface Course {
  /** `unknown`: no common history is at hand. That is judged as a rollback, the stricter of the two. */
  kind: 'release' | 'rollback' | 'unknown';
  /** Of a release: the files that were changed in what runs since the two parted, as by a hotfix. */
  takenBack?: ReadonlySet<string>;
}

/** Whether the head undoes an edit to one of these files. No gate has seen that edit in this direction. */
export function goesBack({ kind, takenBack }: Course, paths: readonly string[]): boolean {
  return kind !== 'release' || paths.some((path) => takenBack?.has(path));
}
