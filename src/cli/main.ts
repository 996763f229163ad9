#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { messageOf } from '../support/errors.js';
import { createProgram } from './program.js';
import { EXIT, warn } from './terminal.js';

function fail(error: unknown): void {
  process.exitCode = EXIT.couldNotCheck;
  warn(`error: ${messageOf(error)}`);
}

// A reader that has seen enough, such as `head`, changes no verdict.
process.stdout.on('error', (error) => error.code === 'EPIPE' || fail(error));
process.stderr.on('error', () => {});
// Node's own exit code for a crash is the one that means "blocked".
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});

// A run is too short for inlining to pay: on Node 20, compiling it took a quarter of the CPU.
setFlagsFromString('--no-turbo-inlining');
// On a large machine V8 lets the heap grow to four times what is in use. Twice costs little more time.
setFlagsFromString('--heap-growing-percent=100');

// The process ends by itself, once a slow pipe has taken all of the output.
try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) fail(error);
  else if (error.exitCode !== 0) process.exitCode = EXIT.couldNotCheck;
}
