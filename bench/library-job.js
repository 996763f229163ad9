// A program that uses the library: it reads two sets of files from a JSON file and prints the report.
import { readFileSync } from 'node:fs';
import { compare } from '../dist/library.js';

const { before, after } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
console.log(JSON.stringify(await compare(before, after)));
