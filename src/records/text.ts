import { isObject } from '../support/collections.js';

export type Keys = Record<string, string | readonly string[] | undefined>;

export interface Fields {
  [key: string]: string | readonly string[] | Fields | undefined;
}

/** Records as YAML. It does without the YAML library, which a repository with no records never loads. */
export function recordText(documents: readonly Fields[]): string {
  return documents.map((fields) => linesOf(fields, '')).join('---\n');
}

function linesOf(fields: Fields, indent: string): string {
  const lines = Object.entries(fields).map(([key, value]) => {
    if (value === undefined) return '';
    if (isObject(value)) return `${indent}${scalar(key)}:\n${linesOf(value as Fields, `${indent}  `)}`;
    return `${indent}${scalar(key)}: ${inline(value as string | string[])}\n`;
  });
  return lines.join('');
}

export function inline(value: string | readonly string[]): string {
  return typeof value === 'string' ? scalar(value) : `[${value.map(scalar).join(', ')}]`;
}

function scalar(text: string): string {
  const isPlain = /^([a-z_][\w./ -]*(?<! )|\d{4}-\d\d-\d\d)$/i.test(text) && !/^(true|false|null)$/i.test(text);
  return isPlain ? text : JSON.stringify(text);
}
