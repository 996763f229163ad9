import { formats } from './contracts.js';
import { linkedWorkloads } from './linked.js';

const SIZES = [
  [5, 20],
  [5, 500],
  [5, 5000],
  [200, 200],
  [2000, 2000],
];

function peersFor(format, changed, files) {
  if (format !== 'Protobuf') return [];
  return changed === 5 && files === 5000 ? ['buf', 'buf --path'] : ['buf'];
}

const byFormat = Object.keys(formats).flatMap((format) => [
  ...[false, true].flatMap((breaks) =>
    SIZES.map(([changed, files]) => ({
      title: `${format}, ${changed} of ${files} files, ${breaks ? 'breaking' : 'safe'}`,
      format,
      files,
      changed,
      breaks,
      doors: ['check', ...peersFor(format, changed, files)],
    })),
  ),
  ...[6, 60].map((layers) => ({
    title: `${format}, a shared type under ${layers} layers of imports`,
    format,
    files: 20,
    layers,
    shared: true,
    doors: ['check'],
  })),
  ...[500, 5000].map((files) => ({
    title: `${format}, a shared type with ${files} users`,
    format,
    files,
    shared: true,
    doors: ['check'],
  })),
  ...[100, 1000].map((versions) => ({
    title: `${format}, a contract with ${versions} versions`,
    format,
    files: 20,
    changed: 1,
    versions,
    doors: ['check'],
  })),
  {
    title: `${format}, 5 of 500 beside 50000 unrelated files`,
    format,
    files: 500,
    changed: 5,
    unrelated: 50_000,
    doors: ['check'],
  },
]);

const byDoor = [20, 500, 5000].map((files) => ({
  title: `Every door, Avro with a record each, 5 of ${files} files`,
  format: 'Avro',
  files,
  changed: 5,
  records: true,
  doors: ['check', 'action', 'library', 'status', 'sunsets', 'catalog'],
}));

export const workloads = [...byFormat, ...byDoor, ...linkedWorkloads];
