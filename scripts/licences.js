import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** This licence asks that its text go with the work, and not every package under it holds one. */
const APACHE_TEXT = 'node_modules/typescript/LICENSE';

/** The folders of the packages that put code into the bundle. */
function bundledFolders({ outputs }) {
  const inputs = Object.values(outputs).flatMap((output) => Object.entries(output.inputs));
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  return new Set(used.flatMap(([path]) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
}

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)(?!.*\.[cm]?js$)/i.test(file));
  if (files.length === 0 && !license) throw new Error(`${name} is bundled and states no licence.`);
  const paths = files.sort().map((file) => `${folder}/${file}`);
  if (paths.length === 0 && license === 'Apache-2.0') paths.push(APACHE_TEXT);
  const texts = paths.map((path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n').trim());
  const fallback = `The package holds no licence text. Its author: ${author?.name ?? author ?? 'not stated'}.`;
  return `${name} ${version} (${license ?? 'see below'})\n\n${texts.join('\n\n') || fallback}\n`;
}

export function writeLicences(metafile, file) {
  const notices = [...new Set(Array.from(bundledFolders(metafile), noticeOf))].sort();
  writeFileSync(file, ['This folder bundles the following packages.\n', ...notices].join(`\n${'-'.repeat(80)}\n`));
}
