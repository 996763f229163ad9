// Modules that scripts/bundle.js makes at build time.

/** A published JSON Schema, compiled by ajv. */
declare module 'validator:*' {
  const validate: import('ajv').ValidateFunction;
  export default validate;
}

declare module '*.yml' {
  const value: unknown;
  export default value;
}
