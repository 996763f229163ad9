import { lazy } from '../../../support/collections.js';
import type { Schema } from './schema.js';
import { conjunctsOf, unionsOf } from './shape.js';

/**
 * OpenAPI authors have a parent list its subtypes, and each subtype include the parent. By the letter that never
 * ends. What a subtype means to include is the parent without that list.
 */
export function untieInheritance(parent: Schema): void {
  for (const { keyword, branches } of unionsOf([parent])) {
    const common = lazy(() => ({ ...parent, parts: new Map([...parent.parts].filter(([each]) => each !== keyword)) }));
    for (const { references } of conjunctsOf(branches)) {
      for (const reference of references) if (reference.target === parent) reference.target = common();
    }
  }
}
