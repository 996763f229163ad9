// Runs the built action as GitHub's runner does: with its inputs, event and files in the environment.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { launch } from '../launch/launch.js';
import { ROOT } from '../product.js';
import { scratchFolder } from '../repository.js';
import { REPOSITORY_ID, TOKENS } from './state.js';

export const MANIFEST = parse(fs.readFileSync(`${ROOT}action.yml`, 'utf8'));

/** A job gets the permissions that the manual gives it, and no more. */
function permissionsFor({ name }) {
  const page = ['schedule', 'workflow_dispatch'].includes(name) ? 'reminders' : 'action';
  const [, workflow] = /```yaml\n([^`]+)```/.exec(fs.readFileSync(`${ROOT}docs/${page}.md`, 'utf8'));
  return Object.values(parse(workflow).jobs)[0].permissions;
}

/**
 * `event` is `{ name, payload, sha, ref, runId }`. Gives the exit status, the log, outputs, annotations, summary,
 * report, and the API requests of this run.
 */
export async function runAction(github, event, options) {
  const { workspace, token = TOKENS.workflow, permissions = permissionsFor(event), inputs, attempt = 1, env } = options;
  github.permissions = permissions;
  const temp = scratchFolder();
  const file = (name, text = '') => {
    fs.writeFileSync(path.join(temp, name), text);
    return path.join(temp, name);
  };
  const defaults = Object.entries(MANIFEST.inputs).map(([name, input]) => [name, input.default ?? '']);
  const given = Object.entries({ ...Object.fromEntries(defaults), 'github-token': token.text, ...inputs });
  const environment = {
    PATH: process.env.PATH,
    HOME: temp,
    RUNNER_TEMP: temp,
    GITHUB_ACTIONS: 'true',
    GITHUB_API_URL: github.apiUrl,
    GITHUB_SERVER_URL: github.url,
    GITHUB_REPOSITORY: github.name,
    GITHUB_REPOSITORY_ID: String(REPOSITORY_ID),
    GITHUB_WORKSPACE: workspace,
    GITHUB_EVENT_NAME: event.name,
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify(event.payload)),
    GITHUB_SHA: event.sha,
    GITHUB_REF: event.ref,
    GITHUB_RUN_ID: String(event.runId),
    GITHUB_RUN_ATTEMPT: String(attempt),
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary'),
    EVOLVENT_RETRY_DELAY_MS: '1',
    EVOLVENT_WRITE_DELAY_MS: '0',
    ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    ...env,
  };
  const [first, firstOfGit] = [github.requests.length, github.gitRequests.length];
  const { status, stdout, stderr } = await launch(ROOT + MANIFEST.runs.main, [], { cwd: workspace, env: environment });
  const log = stdout + stderr;

  const written = fs.readFileSync(environment.GITHUB_OUTPUT, 'utf8').matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm);
  const outputs = Object.fromEntries(Array.from(written, ([, name, , value]) => [name, value]));
  const summary = fs.readFileSync(environment.GITHUB_STEP_SUMMARY, 'utf8');
  assert.deepEqual(github.faults, []);
  assert.deepEqual(
    Object.keys(outputs).filter((name) => !(name in MANIFEST.outputs)),
    [],
  );
  const tokens = [token.text, inputs?.['repositories-token']].filter(Boolean);
  for (const secret of tokens.flatMap((text) => [text, btoa(`x-access-token:${text}`)]))
    assert.ok(!(log + summary).includes(secret), 'The token was shown.');
  assert.doesNotMatch(log, /^\s+at .+:\d+/m);
  const report = outputs['report-path'] && JSON.parse(fs.readFileSync(outputs['report-path'], 'utf8'));
  const [requests, gitRequests] = [github.requests.slice(first), github.gitRequests.slice(firstOfGit)];
  return { status, log, outputs, summary, report, commands: commandsOf(log), requests, gitRequests, temp };
}

/** The lines that the runner would obey, in either syntax. */
function commandsOf(log) {
  const commands = [];
  let resume;
  for (const line of log.split(/\r\n?|\n/)) {
    const [, name, properties = '', message] =
      /^\s*::([\w-]+)(?: (.*?))?::(.*)$/.exec(line) ?? /##\[([\w-]+)(?: (.*?))?\](.*)$/.exec(line) ?? [];
    if (resume) resume = name === resume ? undefined : resume;
    else if (name === 'stop-commands') resume = message;
    else if (name) {
      const pairs = properties.split(',').flatMap((pair) => (pair ? [pair.split('=')] : []));
      commands.push({ ...Object.fromEntries(pairs), name, message });
    }
  }
  return commands;
}
