// The action on a new pull request: a depth-1 checkout of its merge commit, and the tests' GitHub on loopback.
// Import it only when it is due: the tests' support keeps every later process to loopback.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Project } from '../test/support/github/project.js';
import { GitHubServer } from '../test/support/github/server.js';
import { REPOSITORY, TOKENS } from '../test/support/github/state.js';
import { Repository } from '../test/support/repository.js';

export async function actionSetting(folder, scratch, commit = 'main') {
  const project = new Project();
  project.origin = new Repository(folder).clone('--bare');
  for (const key of ['allowFilter', 'allowAnySHA1InWant']) project.origin.git('config', `uploadpack.${key}`, 'true');
  const [base, head] = project.origin.git('rev-parse', `${commit}~1`, commit).split('\n');
  project.origin.git('update-ref', 'refs/heads/main', base);
  project.main = base;
  project.github = await GitHubServer.start();
  project.state.gitFolder = project.origin.dir;
  const revision = project.merged(head);
  const { opened } = project.open(revision);
  const workspace = project.checkout(revision.merge).dir;
  const file = (name, text = '') => {
    writeFileSync(join(scratch, name), text);
    return join(scratch, name);
  };
  const env = {
    'INPUT_GITHUB-TOKEN': TOKENS.workflow.text,
    GITHUB_API_URL: project.github.apiUrl,
    GITHUB_SERVER_URL: project.github.url,
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_WORKSPACE: workspace,
    GITHUB_EVENT_NAME: opened.name,
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify(opened.payload)),
    GITHUB_SHA: opened.sha,
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary'),
    RUNNER_TEMP: scratch,
  };
  const lastReport = () =>
    JSON.parse(
      readFileSync(
        readFileSync(env.GITHUB_OUTPUT, 'utf8')
          .match(/^.*report\.json$/gm)
          .at(-1),
        'utf8',
      ),
    );
  return { cwd: workspace, env, lastReport, project };
}
