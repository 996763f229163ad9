// CloudFormation's functions and the Serverless Framework's variables, followed as far as the template shows.
import { cached, isObject } from '../../../support/collections.js';
import { valueAt } from '../../documents/document.js';
import { digestOf } from '../digest.js';
import { joined, literal, PLACEHOLDER, substituted, type Work, type Worked } from './parameters.js';

const FUNCTION = /^(Ref|Condition|Fn::\w+)$/;
/** The longest value that a parameter or a variable may give. Variables that repeat each other double it each time. */
const LONGEST_TEXT = 10_000;

/** `document` holds the variables. It is the `template` itself, except in a serverless.yml. */
export function intrinsicsOf(template: unknown, document: unknown): Work {
  const known = new Map<string, Worked>();
  const once = (text: string, compute: () => Omit<Worked, 'text'>): Worked =>
    cached(known, text, () => {
      // What refers to itself is not known.
      known.set(text, { text, inputs: [text] });
      const { value, inputs } = compute();
      return {
        value: String(value).length > LONGEST_TEXT ? undefined : value,
        text,
        inputs: [digestOf([text, inputs])],
      };
    });
  /** All that an argument holds and leads to. */
  const traced = (value: unknown): unknown => {
    const { value: result, inputs } = work(value);
    if (inputs.length > 0) return [typeof value === 'string' ? value : result, inputs];
    return typeof result === 'object' && result
      ? Object.entries(result).map(([key, each]) => [key, traced(each)])
      : result;
  };
  const reference = (name: string): Worked =>
    once(`\${${name}}`, () => {
      if (name === 'AWS::NoValue') return { value: null, inputs: [] };
      const [type, fallback] = ['Type', 'Default'].map((key) => valueAt(template, ['Parameters', name, key]));
      // The default of a parameter from Systems Manager is where its value is kept.
      return { value: String(type).startsWith('AWS::SSM::') ? undefined : fallback, inputs: [fallback] };
    });
  const condition = (name: string): Worked =>
    once(`the condition ${name}`, () => ({ inputs: [traced(valueAt(template, ['Conditions', name]))] }));
  const variable = (text: string): Worked =>
    once(text, () => {
      const [, path] = /^\$\{self:([\w.-]+)\}$/.exec(text) ?? [];
      if (path) {
        const target = valueAt(document, path.split('.'));
        return { value: work(target).value, inputs: [traced(target)] };
      }
      // With a fallback, or a variable in its path, it may be any value under the part that is written out.
      const paths = Array.from(text.matchAll(/self:([\w-]+(?:\.[\w-]+)*)/g), ([, each = '']) => each.split('.'));
      return { inputs: paths.map((keys) => traced(valueAt(document, keys))) };
    });

  const call = (name: string, argument: unknown): Worked => {
    const args = [argument].flat();
    const [first, second] = args;
    const unknown = (...inputs: unknown[]): Worked => ({
      text: `!${name.replace('Fn::', '')} [${args.map((each) => work(each).text).join(', ')}]`,
      inputs: [digestOf([name, traced(args), inputs])],
    });
    switch (name) {
      case 'Ref':
        return reference(String(first));
      case 'Condition':
        return condition(String(first));
      case 'Fn::Base64':
        return work(first);
      case 'Fn::GetAtt':
        return reference(args.join('.'));
      case 'Fn::Sub':
        return substituted(String(first), PLACEHOLDER, (text) => {
          const key = text.slice(2, -1);
          const own = valueAt(second, [key]);
          return own !== undefined ? work(own) : /^\$\{(AWS::|[^:]*$)/.test(text) ? reference(key) : variable(text);
        });
      case 'Fn::Join':
        return Array.isArray(second)
          ? joined(second.flatMap((each) => [literal(first), work(each)]).slice(1))
          : unknown();
      case 'Fn::If':
        return unknown(condition(String(first)).inputs);
      case 'Fn::FindInMap': {
        const keys = args.slice(0, 3).map(work);
        const found = keys.reduce(
          (maps, { value, inputs }) =>
            maps.flatMap((map) => (inputs.length === 0 ? [valueAt(map, [String(value)])] : Object.values(map ?? {}))),
          [valueAt(template, ['Mappings'])],
        );
        const isFixed = keys.every(({ inputs }) => inputs.length === 0) && found[0] !== undefined;
        return isFixed ? work(found[0]) : unknown(traced(found.filter((each) => each !== undefined)));
      }
      default:
        return unknown();
    }
  };

  const results = new WeakMap<object, Worked>();
  const work: Work = (value) => {
    if (typeof value === 'string') return substituted(value, PLACEHOLDER, variable);
    if (typeof value !== 'object' || value === null) return literal(value);
    const [[name = '', argument] = [], other] = isObject(value) ? Object.entries(value) : [];
    return cached(results, value, () => (!other && FUNCTION.test(name) ? call(name, argument) : literal(value)));
  };
  return work;
}
