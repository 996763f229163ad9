import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { cached } from '../../support/collections.js';
import { CouldNotCheckError, messageOf } from '../../support/errors.js';
import { limits } from '../../support/limits.js';
import { code } from '../../support/words.js';
import { OVERSIZED_SAMPLE, type SourceFile, sourceFile } from '../snapshot.js';
import type { Entry } from '../tree.js';

/** Brings a batch of objects into a partial clone, where git would fetch them one by one. */
export type Prefetch = (ids: readonly string[]) => Promise<void>;

export interface GitObject {
  text: string;
  size: number;
}

export interface Blob {
  path: string;
  mode: string;
  id: string;
}

interface Request {
  id: string;
  /** Names it to people. */
  path?: string;
  resolve(object: GitObject): void;
  reject(error: Error): void;
}

const LINK_MODE = '120000';

/** Reads objects through one `git cat-file --batch` that stays open. */
export class ObjectReader {
  prefetch?: Prefetch;
  private process?: ChildProcessWithoutNullStreams;
  private linger?: number;
  private idleTimer?: NodeJS.Timeout;
  private unsent: Request[] = [];
  private sent: Request[] = [];
  private answered = 0;
  private header = '';
  private body?: { size: number; left: number; room: number; chunks: Buffer[] };
  private files = new Map<string, Promise<SourceFile>>();
  private idleFiles = new Map<string, Promise<SourceFile>>();

  constructor(
    private readonly root: string,
    private readonly environment: NodeJS.ProcessEnv,
  ) {}

  /** Undefined for what is no file: a submodule, or the empty side of an addition or deletion. */
  entry(path: string, mode: string, id: string): Entry | undefined {
    if (mode !== LINK_MODE && !mode.startsWith('100')) return undefined;
    return { isLink: mode === LINK_MODE, load: () => this.file(path, id) };
  }

  entries(blobs: readonly Blob[]): Map<string, Entry> {
    const entries = new Map<string, Entry>();
    for (const { path, mode, id } of blobs) {
      const entry = this.entry(path, mode, id);
      if (entry) entries.set(path, entry);
    }
    return entries;
  }

  read(id: string, path?: string): Promise<GitObject> {
    return new Promise((resolve, reject) => {
      if (this.unsent.push({ id, path, resolve, reject }) === 1) setImmediate(() => this.send());
    });
  }

  /** Lets go of the files that nobody has asked for since the last call, and so of all that was made of them. */
  release(): void {
    [this.idleFiles, this.files] = [this.files, new Map()];
  }

  /** From now on git runs only while there is something to read, and for `linger` milliseconds after. */
  close(linger = 0): void {
    this.linger = linger;
    this.endIfIdle();
  }

  private endIfIdle(): void {
    if (this.linger === undefined || !this.process || this.answered < this.sent.length) return;
    const end = (): void => {
      this.process?.stdin.end();
      this.process = undefined;
    };
    if (this.linger > 0) this.idleTimer = setTimeout(end, this.linger);
    else end();
  }

  private file(path: string, id: string): Promise<SourceFile> {
    const key = id + path;
    return cached(
      this.files,
      key,
      () => this.idleFiles.get(key) ?? this.read(id, path).then(({ text, size }) => sourceFile(path, text, size)),
    );
  }

  private async send(): Promise<void> {
    const batch = this.unsent;
    this.unsent = [];
    const ids = batch.map(({ id }) => id);
    try {
      await this.prefetch?.(ids);
    } catch (error) {
      return refuse(batch, messageOf(error));
    }
    this.sent = [...this.sent.slice(this.answered), ...batch];
    this.answered = 0;
    clearTimeout(this.idleTimer);
    this.process ??= this.start();
    this.process.stdin.write(`${ids.join('\n')}\n`);
  }

  private start(): ChildProcessWithoutNullStreams {
    const child = spawn('git', ['cat-file', '--batch'], { cwd: this.root, env: this.environment, windowsHide: true });
    let errors = '';
    child.stdout.on('data', (chunk: Buffer) => this.receive(chunk));
    child.stderr.on('data', (chunk: Buffer) => {
      errors += chunk;
    });
    // A broken pipe is reported by `close`, with git's own words.
    child.stdin.on('error', () => undefined);
    // A partial clone's git ends when it cannot fetch an object. The next read starts another.
    const fail = (cause: string): void => {
      if (this.process !== child) return;
      [this.process, this.body, this.header] = [undefined, undefined, ''];
      refuse(this.sent.splice(this.answered), cause);
    };
    child.on('error', (error) => fail(error.message));
    child.on('close', () => fail(errors.trim()));
    return child;
  }

  private receive(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; )
      at = this.body ? this.takeBody(this.body, chunk, at) : this.takeHeader(chunk, at);
    this.endIfIdle();
  }

  private takeHeader(chunk: Buffer, at: number): number {
    const end = chunk.indexOf('\n', at);
    this.header += chunk.toString('latin1', at, end < 0 ? undefined : end);
    if (end < 0) return chunk.length;
    const size = Number(this.header.split(' ')[2]);
    if (Number.isNaN(size)) {
      const request = this.sent[this.answered++] as Request;
      const what = request.path ? `${code(request.path)} (${request.id.slice(0, 7)})` : request.id;
      refuse([request], `${what} is missing. Fetch it, or clone again.`);
    } else {
      // One more byte follows each object: a line break.
      this.body = { size, left: size + 1, room: size > limits.fileBytes ? OVERSIZED_SAMPLE : size, chunks: [] };
    }
    this.header = '';
    return end + 1;
  }

  private takeBody(body: NonNullable<ObjectReader['body']>, chunk: Buffer, at: number): number {
    const taken = Math.min(body.left, chunk.length - at);
    const kept = Math.min(taken, body.room);
    if (kept > 0) body.chunks.push(chunk.subarray(at, at + kept));
    body.room -= kept;
    body.left -= taken;
    if (body.left === 0) {
      this.body = undefined;
      this.sent[this.answered++]?.resolve({ text: Buffer.concat(body.chunks).toString(), size: body.size });
    }
    return at + taken;
  }
}

function refuse(requests: readonly Request[], cause: string): void {
  const error = new CouldNotCheckError(`git could not read the repository's objects: ${cause}`);
  for (const { reject } of requests) reject(error);
}
