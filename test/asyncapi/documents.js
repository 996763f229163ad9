// Builders for AsyncAPI documents, as plain objects.
import { stringify } from 'yaml';
import { compare, TODAY } from '../support/product.js';

export const FILE = 'asyncapi.yaml';
export const AVRO = 'application/vnd.apache.avro;version=1.9.0';
export const PROTOBUF = 'application/vnd.google.protobuf;version=3';

export const text = { type: 'string' };
export const integer = { type: 'integer' };
export const object = (properties, required) => ({ type: 'object', properties, required });
export const ref = ($ref) => ({ $ref });

export const placed = (more) => ({ payload: object({ orderId: text }), ...more });
export const paid = (more) => ({ payload: object({ cents: integer }), ...more });

const info = { title: 'Shop', version: '1.0.0' };

/** Version 3. A channel's address is its key, and `action` gives it an operation, unless the channel says otherwise. */
export function v3(channels, more = {}) {
  const document = { asyncapi: '3.0.0', info, channels: {}, operations: {} };
  for (const [key, given] of Object.entries(channels)) {
    const { action, ...channel } = { action: 'send', address: key, ...given };
    document.channels[key] = channel;
    if (action) document.operations[`${action}-${key}`] = { action, channel: ref(`#/channels/${key}`) };
  }
  return { ...document, ...more };
}

export const v2 = (channels, more = {}) => ({ asyncapi: '2.6.0', info, channels, ...more });

/** One message, OrderPlaced, on the channel `orders`. */
export const orders = (message, channel = {}, more = {}) =>
  v3({ orders: { messages: { OrderPlaced: message }, ...channel } }, more);

export function render(path, content) {
  if (typeof content === 'string') return content;
  return /\.ya?ml$/.test(path)
    ? stringify(content, { aliasDuplicateObjects: false })
    : JSON.stringify(content, null, 2);
}

/** A document, or several files by path. */
export function filesOf(side) {
  const files = side.asyncapi ? { [FILE]: side } : side;
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [path, render(path, content)]));
}

export const report = (before, after) => compare(filesOf(before), filesOf(after), { today: TODAY });

export const counted = ({ findings }) => findings.filter((finding) => finding.class !== 'advice');

/** The findings that count, as `class rule field`. */
export async function outcome(before, after) {
  return counted(await report(before, after))
    .map((finding) => [finding.class, finding.rule, finding.field].filter(Boolean).join(' '))
    .sort();
}
