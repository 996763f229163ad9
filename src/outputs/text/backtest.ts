import type { Backtest, Cause, JudgedCommit, UncheckedCommit } from '../../report/backtest.js';
import { groupBy } from '../../support/collections.js';
import { code, count, fileAndLine, listed } from '../../support/words.js';
import { renderPolicyLines } from '../policy-lines.js';
import type { Style } from './style.js';

const MOST_COMMITS_A_CAUSE = 3;
const MOST_TITLE_CHARACTERS = 72;

/** The tally comes last, where a terminal leaves the eye. */
export function renderBacktest(backtest: Backtest, notes: readonly string[], style: Style): string {
  const { commits, unchecked, causes, policy } = backtest;
  const byId = new Map(commits.map((each) => [each.commit, each]));
  const together = causes.length > 1 ? renderPolicyLines(policy) : '';
  const advice =
    'Add only what you would have wanted merged. A key that the policy has already takes these lines at its end, and of the entries under `contracts` only the last that matches a file applies.';
  return [
    ...causes.map((cause) => causeText(cause, byId, style)),
    ...(together ? [`${style.paint('bold', 'To let them all pass')}\n${style.block(together, 4)}`] : []),
    ...(Object.keys(policy).length > 0 ? [style.sentence(advice)] : []),
    ...(unchecked.length > 0 ? [uncheckedText(unchecked, style)] : []),
    ...notes.map((note) => style.sentence(note)),
    style.paint(causes.length + unchecked.length > 0 ? 'yellow' : 'green', tallyOf(backtest)),
  ].join('\n\n');
}

export function tallyOf({ commits, unchecked }: Backtest): string {
  const [newest, oldest] = [commits[0], commits.at(-1)];
  if (!newest || !oldest) return 'No commit has changed a contract.';
  const blocked = commits.filter(({ verdict }) => verdict === 'blocked');
  const toReview = blocked.filter(({ findings }) => findings.every(({ needs }) => needs === 'review')).length;
  const parts = [
    ...(blocked.length > toReview ? [`${blocked.length - toReview} for a break`] : []),
    ...(toReview > 0 ? [`${toReview} for a review`] : []),
  ];
  const which = `${count(commits.length, 'commit')} to contracts since ${oldest.date}`;
  const rest = unchecked.length > 0 ? ` ${count(unchecked.length, 'other commit')} could not be checked.` : '';
  return `Of ${which}, ${blocked.length || 'none'} would have been blocked${parts.length > 0 ? `: ${listed(parts)}` : ''}.${rest}`;
}

function uncheckedText(unchecked: readonly UncheckedCommit[], style: Style): string {
  const lines = Array.from(
    groupBy(unchecked, ({ reason }) => reason),
    ([reason, all]) => {
      const ids = all.map(({ commit }) => commit.slice(0, 7));
      return `  ${style.sentence(`${listed(ids, 10)}: ${reason}`, 2)}`;
    },
  );
  return [style.paint('bold', 'Not checked'), ...lines].join('\n');
}

function causeText(cause: Cause, byId: ReadonlyMap<string, JudgedCommit>, style: Style): string {
  const { rule, summary, commits, findings, policy } = cause;
  const amount = `${count(commits.length, 'commit')}, ${count(findings, 'finding')}`;
  const shown = commits.slice(0, MOST_COMMITS_A_CAUSE).flatMap((id) => byId.get(id) ?? []);
  const others = commits.slice(MOST_COMMITS_A_CAUSE).map((id) => id.slice(0, 7));
  const lines = renderPolicyLines(policy);
  return [
    `${style.paint('bold', rule)}  ${style.sentence(`${summary} (${amount})`, rule.length + 2)}`,
    ...shown.flatMap((commit) => commitLines(commit, rule, style)),
    ...(others.length > 0 ? [`  ${style.sentence(`Also ${listed(others, 10)}.`, 2)}`] : []),
    lines ? `  To let it pass:\n${style.block(lines, 4)}` : '  No policy lets it pass.',
  ].join('\n');
}

function commitLines({ commit, date, title, findings }: JudgedCommit, rule: string, style: Style): string[] {
  const [first, ...more] = findings.filter((finding) => finding.rule === rule);
  const short = title.length > MOST_TITLE_CHARACTERS ? `${title.slice(0, MOST_TITLE_CHARACTERS - 1)}…` : title;
  const rest = more.length > 0 ? ` And ${more.length} more.` : '';
  return [
    `  ${style.paint('yellow', commit.slice(0, 7))}  ${style.paint('dim', date)}  ${style.sentence(short, 23)}`,
    ...(first ? [`    ${style.sentence(`${code(fileAndLine(first))}: ${first.message}${rest}`, 4)}`] : []),
  ];
}
