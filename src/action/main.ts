import { getInput, setOutput } from '@actions/core';
import { context } from '@actions/github';
import { renderUnchecked } from '../outputs/unchecked.js';
import { CouldNotCheckError, messageOf } from '../support/errors.js';
import { code, listed } from '../support/words.js';
import { gateJob } from './gate.js';
import { announce, summarise } from './log.js';
import { type Runner, readRunner } from './runner.js';

/** It gives the exit code, or throws when it could not do its work. */
type Job = (runner: Runner) => Promise<number>;

// These load only when they run, so that the gate does not pay for them.
const remindersJob: Job = async (runner) => (await import('./reminders.js')).remindersJob(runner);
const deploymentJob: Job = async (runner) => (await import('./deployment.js')).deploymentJob(runner);

/** A deployment that is started by hand or by the clock must not pass because the reminders did. */
const remindersOrDeployment: Job = (runner) => (getInput('deployed') ? deploymentJob : remindersJob)(runner);

/** By the event that starts it. */
const JOBS = new Map<string, Job>([
  ['pull_request', gateJob],
  ['pull_request_target', gateJob],
  ['merge_group', gateJob],
  ['schedule', remindersOrDeployment],
  ['workflow_dispatch', remindersOrDeployment],
  ['push', deploymentJob],
  ['release', deploymentJob],
  ['deployment', deploymentJob],
]);

try {
  const job = JOBS.get(context.eventName);
  if (!job) {
    const events = listed([...JOBS.keys()].map(code), JOBS.size);
    throw new CouldNotCheckError(`Evolvent has no job for the event ${code(context.eventName)}. It runs on ${events}.`);
  }
  const runner = readRunner();
  process.exitCode = await job(runner).finally(runner.repositories.close);
} catch (error) {
  process.exitCode = 2;
  announce('error', `Could not check: ${messageOf(error)}`);
  setOutput('verdict', 'could-not-check');
  await summarise(renderUnchecked(messageOf(error)));
}
