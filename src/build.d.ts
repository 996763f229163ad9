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

declare module 'text:*' {
  const text: string;
  export default text;
}

/** A precompiled Handlebars template. */
declare module '*.hbs' {
  const template: TemplateSpecification;
  export default template;
}

declare module 'handlebars/runtime.js' {
  export { default } from 'handlebars';
}

/** From package.json. */
declare const PACKAGE_VERSION: string;
