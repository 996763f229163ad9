import type { Finding, Report } from '../report/report.js';
import { alikeIn } from './alike.js';
import { oneLine } from './plain.js';
import { groupsOf, sentencesOf } from './wording.js';

export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title: string;
  message: string;
  path: string;
  line?: number;
}

/** A step shows ten of each level. One is kept for what the action itself has to say. */
const MOST_OF_A_LEVEL = 9;
/** The runner cuts at 4,096. */
const MOST_CHARACTERS = 4000;

/** The most pressing findings, for the lines of the diff. Safe changes get none. */
export function annotationsOf(report: Report): Annotation[] {
  const { blocking, allowed, advice } = groupsOf(report);
  const first = (findings: readonly Finding[], level: Annotation['level']): Annotation[] =>
    variedFirst(findings)
      .slice(0, MOST_OF_A_LEVEL)
      .map((finding) => {
        const { rule, contract, path, line } = finding;
        return { level, title: oneLine(`${rule} in ${contract}`).slice(0, 200), message: textOf(finding), path, line };
      });
  const [errors, warnings] = report.enforce === false ? [[], [...blocking, ...allowed]] : [blocking, allowed];
  return [...first(errors, 'error'), ...first(warnings, 'warning'), ...first(advice, 'notice')];
}

/** So that a flood of one kind crowds out no other. */
function variedFirst(findings: readonly Finding[]): Finding[] {
  const groups = alikeIn(findings);
  return [...groups.map(([first]) => first), ...groups.flatMap(([, ...others]) => others)];
}

function textOf(finding: Finding): string {
  return sentencesOf(finding).map(oneLine).join('\n').slice(0, MOST_CHARACTERS);
}
