// Builders for the JSON Schemas that Evolvent publishes for what people type.

export type Schema = Record<string, unknown>;

export const section = (description: string, properties: Record<string, Schema>, required?: string[]): Schema => ({
  description,
  type: 'object',
  additionalProperties: false,
  properties,
  required,
});
export const flag = (description: string): Schema => ({ description, type: 'boolean' });
export const text = (description: string): Schema => ({ description, type: 'string', minLength: 1 });
export const texts = (description: string): Schema => ({
  description,
  type: 'array',
  items: { type: 'string', minLength: 1 },
});
export const shared = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
export const globs = (description: string): Schema => ({
  description,
  type: 'array',
  maxItems: 1000,
  items: { type: 'string', minLength: 1, maxLength: 1000 },
});
