// Which schemas describe a file that people write for a program, such as its configuration. No message has that shape.
import { posix } from 'node:path';
import type { Contract, FormatName } from '../formats/format.js';
import { recognisers } from '../formats/index.js';
import { withoutExtension } from '../support/paths.js';
import { wordsOf } from '../support/words.js';
import { attributeOf } from './fields.js';
import { phraseOf, wordSet } from './naming.js';

const SETTINGS = wordSet('config configuration conf cfg settings appsettings options manifest');
/** Whose they are. A device's or a user's settings may well be sent. */
const PROGRAMS = wordSet('app application service server cli tool plugin extension module runtime project');
const FILLERS = /^(json|schemas?|jsonschema|file|v?\d+)$/;
/** On the way to a file or in its title, any of these leaves a doubt. */
const OF_MESSAGES =
  /^(events?|messages?|messaging|payloads?|commands?|topics?|streams?|queues?|kafka|mqtt|amqp|nats|pubsub|iglu|jsonschema|contracts?)$/;
const OF_AN_ENVELOPE = /^(timestamp|specversion|occurred at|(event|message|correlation) id)$/;
/** Tools' hidden folders, and what Tauri and Nextflow write themselves. */
const OF_A_TOOL =
  /(^|\/)(\.(schema|github|vscode|idea|devcontainer|claude|cursor|codex|kiro)\/|src-tauri\/gen\/|nextflow_schema\.json$|\.?\w+rc\.schema\.\w+$)/;
const HOME_OF_STANDARDS = /^https?:\/\/((json|www)\.schemastore\.org|spec\.openapis\.org|adaptivecards\.io)\//;
const NAMES_ITS_FILE = /^((an?|the|json|schema|for|of) )*([\w.-]+ ){0,3}(config(uration)?|settings) files?\b/i;

/** By its path alone, as for a file that cannot be read. */
export function isNamedAsSettings(path: string, format: FormatName): boolean {
  if (!mayDescribeFiles(path, format)) return false;
  const owner = ownerOf(path);
  // Beside `state.json`, a bare `config.json` is what a device is sent.
  const isPlain = owner?.length ? /schema/i.test(path) : /schema/i.test(posix.basename(path));
  return OF_A_TOOL.test(path) || (isPlain && owner?.every((word) => PROGRAMS.has(word)) === true);
}

export function describesSettings(contract: Contract): boolean {
  const { path, format, description = '' } = contract;
  if (!mayDescribeFiles(path, format)) return false;
  const [title = '', id = ''] = ['title', '$id'].map((key) => String(attributeOf(contract, key) ?? ''));
  if (HOME_OF_STANDARDS.test(id) || [title, description].some((text) => NAMES_ITS_FILE.test(text))) return true;
  // An optional `$schema` is there for editors.
  const isEdited = ownerOf(path) && contract.fields().some(({ name, optional }) => name === '$schema' && optional);
  if (!isEdited && !isNamedAsSettings(path, format)) return false;
  return !speaksOfMessages(title) && !contract.fields().some(({ name }) => OF_AN_ENVELOPE.test(phraseOf(name)));
}

/** The words before `config` or the like, in a file's name that ends so. */
function ownerOf(path: string): string[] | undefined {
  const words = wordsOf(posix.basename(withoutExtension(path))).filter((word) => !FILLERS.test(word));
  return SETTINGS.has(words.pop() ?? '') ? words : undefined;
}

/** Formats with qualified names are made for the wire. */
function mayDescribeFiles(path: string, format: FormatName): boolean {
  const { declares, hasQualifiedNames } = recognisers[format];
  return declares === 'schemas' && !hasQualifiedNames && !speaksOfMessages(path);
}

function speaksOfMessages(text: string): boolean {
  return wordsOf(text).some((word) => OF_MESSAGES.test(word));
}
