// Modules that scripts/bundle.js makes at build time.

/** A published JSON Schema, compiled by ajv. */
declare module 'validator:*' {
  const validate: import('ajv').ValidateFunction;
  export default validate;
}

/** The Protobuf files of Google's and Confluent's packages, by the paths that imports give. */
declare module 'protos:paths' {
  const paths: readonly string[];
  export default paths;
}

declare module 'protos:texts' {
  const texts: Readonly<Record<string, string>>;
  export default texts;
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
