export const avro = (name, fields, more = {}) =>
  JSON.stringify({ type: 'record', name, namespace: 'shop', fields, ...more }, null, 2);
export const field = (name, type = 'string', more = {}) => ({ name, type, ...more });
export const optional = (name, type = 'string') => field(name, ['null', type], { default: null });

export const ORDER = 'events/order-placed.avsc';
/** The event OrderPlaced, with an `orderId` and these fields. */
export const order = (...fields) => ({ [ORDER]: avro('OrderPlaced', [field('orderId'), ...fields]) });

export const proto = (body, name = 'shop.v1') => `syntax = "proto3";\npackage ${name};\n${body}\n`;

export const jsonSchema = (title, properties, more = {}) =>
  JSON.stringify(
    { $schema: 'https://json-schema.org/draft/2020-12/schema', title, type: 'object', properties, ...more },
    null,
    2,
  );
