// Starts the built CLI or action. Most of a short run's time goes on compiling the bundle, so runs share a host process
// that compiles it once. Each run gets fresh modules and its own arguments, folder, environment, output and exit status.
// With FRESH_PROCESSES=1, or any option but `cwd` and `env`, each run is a process of its own.
import { execFile, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import '../loopback-only.cjs';
import { scratchFolder } from '../scratch.js';

const HOST = fileURLToPath(new URL('host.js', import.meta.url));
const LIMITS = { encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 120_000 };
/** Node reads these only as it starts, so a host serves only runs that agree on them. */
const READ_AT_START = /^(NODE_|LC_|LANG|TZ$)/;
/** Optimising code that runs this briefly costs more than it saves. */
const LIGHT = ['--liftoff-only', '--no-opt', '--single-threaded'];
const POLL_MS = 8;

// A run in the project's own CI must not take that job's server, repository or audience for its own.
for (const name of Object.keys(process.env)) if (/^(CI$|CI_|GITHUB_)/.test(name)) delete process.env[name];

const idle = new Set();

class Host {
  #folder = scratchFolder();
  #file = (name) => `${this.#folder}/${name}`;
  #process;

  constructor(key, entry, env) {
    this.key = key;
    const outputs = ['stdout', 'stderr'].map((name) => fs.openSync(this.#file(name), 'a'));
    this.#process = spawn(process.execPath, [...LIGHT, HOST, entry, this.#folder], {
      env,
      stdio: ['pipe', ...outputs],
    });
    for (const output of outputs) fs.closeSync(output);
    // It ends with its stdin, when this process does.
    this.#process.unref();
    this.#process.stdin.unref();
  }

  /** Begins a run. Gives a function that gives its result, once there is one. */
  begin(request) {
    idle.delete(this);
    fs.writeFileSync(this.#file('request'), JSON.stringify(request));
    this.#process.stdin.write('.');
    const deadline = performance.now() + LIMITS.timeout;
    return () => {
      if (fs.existsSync(this.#file('answer'))) return this.#result();
      if (performance.now() < deadline) return undefined;
      this.#process.kill();
      throw new Error(`The run did not end.\n${this.#take('stderr')}`);
    };
  }

  #result() {
    const { status, isLast } = JSON.parse(this.#take('answer'));
    fs.rmSync(this.#file('answer'));
    if (!isLast) idle.add(this);
    return { status, stdout: this.#take('stdout'), stderr: this.#take('stderr') };
  }

  #take(name) {
    const text = fs.readFileSync(this.#file(name), 'utf8');
    fs.truncateSync(this.#file(name));
    return text;
  }
}

/** Undefined when the run needs a process of its own. */
function beginInHost(entry, args, { cwd = process.cwd(), env = process.env, ...others }) {
  if (process.env.FRESH_PROCESSES || Object.keys(others).length > 0) return undefined;
  const atStart = Object.entries(env).filter(([name]) => READ_AT_START.test(name));
  const key = JSON.stringify([entry, atStart.sort()]);
  const host = [...idle].find((each) => each.key === key) ?? new Host(key, entry, Object.fromEntries(atStart));
  return host.begin({ args, cwd, env });
}

/** Gives `{ status, stdout, stderr }`, without blocking the servers in this process. */
export async function launch(entry, args, options = {}) {
  const poll = beginInHost(entry, args, options);
  if (!poll) {
    return new Promise((resolve) => {
      execFile(process.execPath, [entry, ...args], { ...LIMITS, ...options }, (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr }),
      );
    });
  }
  for (;;) {
    const result = await sleep(POLL_MS).then(poll);
    if (result) return result;
  }
}

export function launchSync(entry, args, options = {}) {
  const poll = beginInHost(entry, args, options);
  if (!poll) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [entry, ...args], { ...LIMITS, ...options });
    return { status, stdout, stderr };
  }
  const never = new Int32Array(new SharedArrayBuffer(4));
  for (;;) {
    Atomics.wait(never, 0, 0, POLL_MS);
    const result = poll();
    if (result) return result;
  }
}
