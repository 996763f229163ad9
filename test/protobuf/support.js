import protobuf from 'protobufjs';
import { compare, POLICY, TODAY } from '../support/product.js';
import { proto } from '../support/schemas.js';

export const FILE = 'shop/v1/order.proto';
export const proto2 = (body) => `syntax = "proto2";\npackage shop.v1;\n${body}\n`;
export const edition = (body) => `edition = "2023";\npackage shop.v1;\n${body}\n`;

/** The event Order with these fields, and then other declarations. */
export const order = (fields, rest = '', syntax = proto) => syntax(`message Order {\n  ${fields}\n}\n${rest}`);

export const filesOf = (side) => (typeof side === 'string' ? { [FILE]: side } : side);

/** Compares under the mode `full`, with removals allowed. A side is one file's text, or files by path. */
export function judge(before, after, encoding = 'binary') {
  const policy = {
    [POLICY]: `compatibility: { schema: full, protobuf: ${encoding} }\ndeprecation: { required: false }\n`,
  };
  return compare({ ...filesOf(before), ...policy }, { ...filesOf(after), ...policy }, { today: TODAY });
}

export const counted = (report) => report.findings.filter((finding) => finding.class !== 'advice');

const SIGNS = { compatible: '+', misread: '~', incompatible: '-', unknown: '?' };

/** Each finding as `rule field +-`: the signs are its backward and forward answers. */
export function verdicts(report) {
  return counted(report)
    .map(({ rule, field, backward, forward }) =>
      [rule, field, backward && SIGNS[backward] + SIGNS[forward]].filter(Boolean).join(' '),
    )
    .sort();
}

/** A message type as protobufjs itself parses it, which owes nothing to the product's parser. */
export function realType(text, name = 'Order') {
  return protobuf.parse(text, { keepCase: true }).root.resolveAll().lookupType(name);
}
