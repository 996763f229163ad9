import { execFileSync } from 'node:child_process';
import { formats } from './contracts.js';

const range = (length) => Array.from({ length }, (_, index) => index);

/** The commits of a workload, each a list of [path, text]. The last is the pull request. */
export function commitsOf({
  format,
  files,
  changed = 0,
  shared = false,
  breaks = false,
  layers = 0,
  versions = 1,
  unrelated = 0,
  records = false,
  policy,
}) {
  const generator = formats[format];
  const spread = range(changed).map((index) => Math.floor((index * files) / changed));
  const gained = (version) => range(version).map((index) => `extra_${index}`);
  const edited = (index, version) =>
    breaks ? generator.file(index, [], true) : generator.file(index, gained(version + 1));
  const first = [
    generator.shared([]),
    ...(policy ? [['.github/evolvent.yml', policy]] : []),
    ...range(layers).map((index) => generator.layer(index + 1)),
    ...range(files).map((index) => generator.file(index, [])),
    ...range(unrelated).map(unrelatedFile),
    ...range(records ? files : 0).map(recordFile),
  ];
  const edits = range(versions).map((version) => [
    ...spread.map((index) => edited(index, version)),
    ...(shared ? [generator.shared(gained(version + 1))] : []),
  ]);
  return [first, ...edits];
}

function unrelatedFile(index) {
  const [extension, text] = [
    ['ts', `export const value${index} = ${index};\n`],
    ['java', `class Value${index} {}\n`],
    ['md', `# Note ${index}\n`],
    ['json', `{ "name": "part-${index}", "size": ${index} }\n`],
    ['yaml', `name: part-${index}\nreplicas: 2\n`],
  ][index % 5];
  return [
    `services/s${index % 100}/part${index % 2000}/file${index}.${extension}`,
    text.repeat(extension.length === 4 ? 1 : 20),
  ];
}

function recordFile(index) {
  const sunset = index % 10 === 0 ? 'deprecatedSince: 2026-06-01\nsunsetTarget: 2027-06-01\nreason: Replaced.\n' : '';
  const text = `eventType: Account${index}Opened\nowner: "@acme/team${index % 50}"\npublishedTo: [accounts-${index % 50}]\nknownConsumers: [reader-${index % 200}]\n${sunset}`;
  return [`records/account${index}.contract.yaml`, text];
}

/** A repository with these commits on main, checked out, with its objects packed. */
export function createRepository(folder, commits) {
  const git = (args, input) => execFileSync('git', args, { cwd: folder, input, stdio: 'pipe' });
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.map((files, index) => {
    const heading = `commit refs/heads/main\ncommitter Bench <bench@example.com> ${1_750_000_000 + index * 3600} +0000\n${data('Change')}`;
    return heading + files.map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`).join('');
  });
  git(['init', '-q', '-b', 'main']);
  git(['fast-import', '--quiet'], stream.join(''));
  git(['repack', '-adfq']);
  git(['reset', '-q', '--hard']);
  // Files as new as the index are read again by every git command, which no real work tree suffers for long.
  execFileSync('sleep', ['1']);
  git(['update-index', '--really-refresh', '--force-write-index']);
}
