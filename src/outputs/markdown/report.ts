import type { ContractResult, Finding, Report } from '../../report/report.js';
import { code, count, listed } from '../../support/words.js';
import {
  answerText,
  deploymentNoteOf,
  groupsOf,
  headline,
  notJudgedIn,
  rolloutText,
  subjectsIn,
  trialNoteOf,
  waysOut,
} from '../wording.js';
import { allot, type Slot, sizeOf } from './budget.js';
import contractRow from './contract-row.hbs';
import { asFoldedLine, asLine, asSection, type LinkTo } from './finding.js';
import listItem from './list-item.hbs';
import page from './report.hbs';
import { render } from './template.js';
import waysOutSection from './ways-out.hbs';

export interface MarkdownOptions {
  /** Counted in bytes of UTF-8, so it also holds as a count of characters. */
  maxLength?: number;
  linkTo?: LinkTo;
  /** Markdown that stands in place of the section on how to unblock, whatever the verdict. */
  waysOut?: string;
}

type Sections = Record<
  'blocking' | 'allowed' | 'safe' | 'advice' | 'notJudged' | 'subjects' | 'noSubject' | 'contracts',
  Slot[]
>;

/** More than these would bury the rollout order and the ways out. */
const MOST_UNFOLDED = 10;

export function renderReport(report: Report, options: MarkdownOptions = {}): string {
  const { maxLength = Number.POSITIVE_INFINITY, linkTo } = options;
  const sections = sectionsOf(report, linkTo);
  const trial = trialNoteOf(report);
  const icon = report.verdict === 'pass' ? '✅' : '⛔';
  const frame = {
    icon: trial ? '⚠️' : icon,
    trial,
    deployment: deploymentNoteOf(report),
    headline: headline(report),
    rollout: rolloutText(report),
    waysOut: options.waysOut ?? (report.verdict === 'blocked' && render(waysOutSection, { ways: waysOut(report) })),
  };
  // The frame's own size depends on what fits in it, so the room shrinks by what the last try ran over.
  for (let room = maxLength; room >= 0; ) {
    allot(Object.values(sections), room);
    const text = render(page, { ...frame, ...contentOf(sections) });
    const excess = sizeOf(text) - maxLength;
    if (excess <= 0) return text;
    room = room === 0 ? -1 : Math.max(0, room - Math.max(excess, 200));
  }
  return `## ${frame.headline}\n\nMore is left out for length.`.slice(0, maxLength);
}

function sectionsOf(report: Report, linkTo?: LinkTo): Sections {
  const { blocking, allowed, safe, advice } = groupsOf(report);
  const slots = (findings: Finding[], long?: typeof asSection): Slot[] =>
    findings.map((finding) => ({ short: () => asLine(finding, linkTo), long: long && (() => long(finding, linkTo)) }));
  const subjects = (found: boolean): Slot[] =>
    subjectsIn(report)
      .filter(({ isFound }) => isFound === found)
      .map(({ sentence }) => ({ short: () => render(listItem, { text: sentence }) }));
  return {
    blocking: slots(blocking, asSection),
    allowed: slots(allowed, asFoldedLine),
    safe: slots(safe),
    advice: slots(advice),
    notJudged: notJudgedIn(report).map(({ path, reason }) => ({
      short: () => render(listItem, { text: `${code(path)}: ${reason}` }),
    })),
    noSubject: subjects(false),
    subjects: subjects(true),
    contracts: report.contracts.map((contract) => ({ short: () => rowOf(contract, linkTo) })),
  };
}

function rowOf(contract: ContractResult, linkTo?: LinkTo): string {
  return render(contractRow, {
    ...contract,
    judgedAs: contract.role === 'event' ? contract.mode : `as ${contract.role}`,
    url: contract.status === 'removed' ? undefined : linkTo?.(contract.path),
    backward: answerText(contract, 'backward'),
    forward: answerText(contract, 'forward'),
  });
}

function textsOf(slots: readonly Slot[]): string[] {
  return slots.flatMap(({ shown }) => shown?.text ?? []);
}

function contentOf(sections: Sections): object {
  const { blocking, allowed, safe, advice, notJudged, noSubject, subjects, contracts } = sections;
  const folds = [
    { title: count(safe.length, 'safe change'), text: textsOf(safe).join('\n') },
    { title: `Design advice (${advice.length})`, text: textsOf(advice).join('\n') },
    { title: `${count(notJudged.length, 'file')} not judged`, text: textsOf(notJudged).join('\n') },
    { title: `${count(noSubject.length, 'contract')} not found in the registry`, text: textsOf(noSubject).join('\n') },
    { title: `${count(subjects.length, 'contract')} checked against the registry`, text: textsOf(subjects).join('\n') },
    { title: `${count(contracts.length, 'contract')} checked`, text: textsOf(contracts).join('\n'), isTable: true },
  ];
  return {
    blocking: partlyFolded(blocking),
    allowed: partlyFolded(allowed),
    folds: folds.filter(({ text }) => text),
    leftOut: leftOutOf(sections),
  };
}

function partlyFolded(slots: readonly Slot[]): object | undefined {
  const texts = textsOf(slots);
  if (texts.length === 0) return undefined;
  const firstShort = slots.findIndex(({ shown }) => !shown?.isLong);
  const unfolded = Math.min(MOST_UNFOLDED, firstShort > 0 ? firstShort : MOST_UNFOLDED);
  const [shown, folded] = [texts.slice(0, unfolded), texts.slice(unfolded)];
  return { shown: shown.join('\n').trimEnd(), folded: folded.join('\n').trimEnd(), foldedCount: folded.length };
}

function leftOutOf({ blocking, allowed, safe, advice, notJudged, noSubject, subjects, contracts }: Sections): string {
  const missing = (slots: readonly Slot[], noun: string, plural?: string): string[] => {
    const amount = slots.filter(({ shown }) => !shown).length;
    return amount > 0 ? [count(amount, noun, plural)] : [];
  };
  const shortened = [...blocking, ...allowed].filter(({ shown }) => shown?.isLong === false).length;
  const parts = [
    ...missing(blocking, 'blocking finding'),
    ...missing(allowed, 'allowed finding'),
    ...missing(safe, 'safe change'),
    ...missing(advice, 'piece of advice', 'pieces of advice'),
    ...missing(notJudged, 'file that was not judged', 'files that were not judged'),
    ...missing([...noSubject, ...subjects], 'registry lookup'),
    ...missing(contracts, 'contract'),
    ...(shortened > 0 ? [`the details of ${count(shortened, 'finding')}`] : []),
  ];
  return listed(parts, parts.length);
}
