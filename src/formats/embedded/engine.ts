import type { Snapshot, SourceFile } from '../../sources/snapshot.js';
import { stemOf } from '../../support/paths.js';
import type { Format } from '../format.js';
import { loading } from '../hosts/held.js';
import { matchedBy } from '../hosts/hosted.js';
import { type Parsed, unreadable } from '../parsed.js';
import { SCHEMA_TYPES, TERRAFORM_CODE } from '../terraform/signs.js';
import { compareRegistered } from './compare.js';
import { eventsOf, type Registered, type Registration } from './registration.js';

const namesOf = ({ registration }: Registered): string | undefined =>
  registration.names.map(({ text }) => text).join() || undefined;
const addressOf = ({ registration }: Registered): string => registration.address;
const homeOf = ({ path, environment }: Registered): string => `${path} ${environment}`;

export const embeddedEngine: Format<Registered> = {
  load: loading(async (file, reading) => {
    const { value = [], problem } = await registrationsIn(file, reading.snapshot);
    if (problem) reading.problems.push(problem);
    return (await Promise.all(value.map((each) => eventsOf(each, file, reading)))).flat();
  }),
  // Terraform matters to the callers of its folder, and a topic's `schema_settings` to the schemas beside it.
  mentions: ({ path, text }) =>
    TERRAFORM_CODE.test(path)
      ? [`/${path.split('/').at(-2) ?? '..'}`, ...(text.includes('schema_settings') ? SCHEMA_TYPES : [])]
      : [stemOf(path)],
  compare: compareRegistered,
  // Records are often called `Event` or `Value`, so within a file a record's name alone says too little.
  match: (before, after) =>
    matchedBy(before, after, [
      (each) => [homeOf(each), namesOf(each), each.name],
      (each) => [homeOf(each), addressOf(each), each.name],
      (each) => [each.environment ?? '', namesOf(each), each.name],
      (each) => [homeOf(each), namesOf(each), each.member],
      (each) => [homeOf(each), addressOf(each), each.member],
      (each) => [each.path, addressOf(each), each.member],
      (each) => [namesOf(each), each.member],
      [({ name }) => [name], (old, next) => old.path !== next.path],
      // An upload file may be all that names its schema.
      ({ registration: { address, inputs } }) => [address === '' ? inputs || undefined : undefined],
    ]),
};

async function registrationsIn(file: SourceFile, snapshot: Snapshot): Promise<Parsed<Registration[]>> {
  const refusal = unreadable(file);
  if (refusal) return refusal;
  if (TERRAFORM_CODE.test(file.path)) return (await import('./terraform.js')).inTerraform(file, snapshot);
  return (await import('./documents.js')).inDocuments(file);
}
