import { getInput } from '@actions/core';
import { context } from '@actions/github';
import { checkDeployment } from '../commands/deployment.js';
import { annotationsOf } from '../outputs/annotations.js';
import { renderReport } from '../outputs/markdown/report.js';
import { renderText } from '../outputs/text/report.js';
import { Style } from '../outputs/text/style.js';
import { headline, trialNoteOf } from '../outputs/wording.js';
import type { Report } from '../report/report.js';
import { applyApprovals, unmatchedIn } from '../report/verdict.js';
import { fetchingDeployment } from '../sources/git/fetch-deployment.js';
import { CouldNotCheckError } from '../support/errors.js';
import { code } from '../support/words.js';
import { setOutputs } from './gate.js';
import { annotate, announce, MOST_SUMMARY_BYTES, say, summarise } from './log.js';
import type { Runner } from './runner.js';

/** Gives the exit code. It writes nothing to GitHub. */
export async function deploymentJob(runner: Runner): Promise<number> {
  const { today, repositories } = runner;
  const refs = { running: getInput('deployed'), head: getInput('deploying') || context.sha };
  if (!refs.running) {
    throw new CouldNotCheckError(
      `On ${code(context.eventName)}, Evolvent asks whether a commit may go out, and \`deployed\` is empty. Set it to the branch, tag or commit that runs.`,
    );
  }
  const { generated, included } = (await runner.openFolders()) ?? {};
  const options = { usage: await runner.readUsage(), today, repositories, generated, included };
  const { range, found } = await runner.withRepository(async (repository) => {
    const deployment = await fetchingDeployment(repository, refs, (cause) =>
      announce('warning', `The history could not be fetched: ${cause}`),
    );
    return { range: deployment.range, found: await checkDeployment(deployment, options) };
  });
  if (range.base === range.head)
    announce('warning', `${code(refs.running)} is the commit that goes out. Move it after the deployment, not before.`);

  const report = approved(found);
  say(renderText(report, new Style()));
  for (const annotation of annotationsOf(report)) annotate(annotation);
  await summarise(renderReport(report, { maxLength: MOST_SUMMARY_BYTES, linkTo: runner.linksAt(range.head) }));
  setOutputs(report, runner.temp);
  if (trialNoteOf(report)) announce('warning', `${headline(report)}.`);
  if (report.verdict === 'pass') return 0;
  announce('error', `${headline(report)}. The job's summary says how to go on.`);
  return 1;
}

function approved(report: Report): Report {
  const fingerprints =
    getInput('approve')
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  for (const stray of unmatchedIn(report, fingerprints))
    announce('warning', `No finding has the fingerprint ${code(stray)}, so it approves nothing.`);
  const detail = 'Approved with the input `approve`.';
  return applyApprovals(report, [{ grants: 'override', fingerprints: new Set(fingerprints), detail }]);
}
