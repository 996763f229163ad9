// HCL, parsed by tree-sitter and kept as plain data.
import { fileURLToPath } from 'node:url';
import grammar from '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm';
import { Language, type Node, Parser } from 'web-tree-sitter';
import runtime from 'web-tree-sitter/web-tree-sitter.wasm';
import { type SourceFile, sourceFile } from '../../sources/snapshot.js';
import { lazy } from '../../support/collections.js';
import { limits } from '../../support/limits.js';
import type { Location } from '../../support/vocabulary.js';
import { tooDeep } from '../documents/document.js';
import { type Parsed, parsedOnce } from '../parsed.js';
import { parseJsonSyntax } from './json.js';
import { textsAround } from './strings.js';

export interface Body {
  attributes: Map<string, Expression>;
  blocks: Block[];
}

export interface Block extends Body {
  /** Its type, then its labels. */
  words: string[];
  at: Location;
}

export type Expression = { text: string; at: Location } & Term;

/** Operators and constructors are calls too: `+`, `?:`, `[]` (index), `""` (template), `[,]` and `{=}`. */
type Term =
  | { kind: 'literal'; value: string | number | boolean | null }
  | { kind: 'name'; name: string }
  | { kind: 'call'; name: string; args: Expression[] }
  | { kind: 'for'; names: string[]; over: Expression; yields: Expression[]; only?: Expression };

export type ParseHcl = (file: SourceFile) => Parsed<Body>;

export const hclParser = lazy(async (): Promise<ParseHcl> => {
  const inPackage = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
  await Parser.init({ locateFile: () => inPackage(runtime) });
  const parser = new Parser().setLanguage(await Language.load(inPackage(grammar)));
  const expression = (text: string, at: Location): Expression | undefined =>
    parse(parser, sourceFile(at.path, `value = ${text}`), at).value?.attributes.get('value');
  return parsedOnce((file) => (/\.json$/i.test(file.path) ? parseJsonSyntax(file, expression) : parse(parser, file)));
});

const MOST_BYTES = 2 ** 20;
/** The parser reports progress once in 100 operations. */
const MOST_REPORTS = 40_000;

/** `within` is where the text stands, when it is a part of another file. */
function parse(parser: Parser, file: SourceFile, within?: Location): Parsed<Body> {
  const { path } = file;
  const pastLimit = (message: string): Parsed<Body> => ({ problem: { path, message, pastLimit: true } });
  if (file.text.length > MOST_BYTES) return pastLimit('The file is larger than the limit of 1 MiB for Terraform.');
  // The grammar wants a decimal point before an exponent, and HCL does not.
  const text = file.text.replace(/([=*(:] *\d+)(?=[eE][+-]?\d+[\s,)}])/g, '$1.0');
  let reports = 0;
  parser.reset();
  const tree = parser.parse(`${text}\n`, null, { progressCallback: () => ++reports > MOST_REPORTS });
  if (!tree) return pastLimit('Parsing the file took more steps than the limit.');
  try {
    if (!tree.rootNode.hasError) return { value: new Reader(path, within).body(tree.rootNode, 0) };
    const line = Math.min(firstError(tree.rootNode).startPosition.row + 1, text.trimEnd().split('\n').length);
    return {
      problem: { path, line, message: 'Not valid HCL: check the quotes, braces and equals signs from here on.' },
    };
  } catch (error) {
    if (error instanceof RangeError) return { problem: tooDeep(file) };
    throw error;
  } finally {
    tree.delete();
  }
}

function firstError(root: Node): Node {
  let node = root;
  for (let depth = 0; depth < limits.nesting && !node.isError; depth++) {
    node = node.children.find((child) => child.hasError) ?? node;
  }
  return node;
}

const childrenOf = (node: Node): Node[] => node.children.filter(({ type }) => type !== 'comment');
const ofType = (node: Node | undefined, type: string): Node[] =>
  node?.children.filter((child) => child.type === type) ?? [];

class Reader {
  constructor(
    private readonly path: string,
    private readonly within?: Location,
  ) {}

  body(holder: Node, depth: number): Body {
    if (depth > limits.nesting) throw new RangeError('Too deep');
    const [body] = ofType(holder, 'body');
    const attributes = ofType(body, 'attribute').map((node): [string, Expression] => [
      node.firstChild?.text ?? '',
      this.term(ofType(node, 'expression'), depth),
    ]);
    const blocks = ofType(body, 'block').map((node) => ({
      words: node.children
        .filter(({ type }) => type === 'identifier' || type === 'string_lit')
        .map(({ text }) => text.replaceAll('"', '')),
      at: this.at(node),
      ...this.body(node, depth + 1),
    }));
    return { attributes: new Map(attributes), blocks };
  }

  private at(node?: Node): Location {
    return this.within ?? { path: this.path, line: (node?.startPosition.row ?? 0) + 1 };
  }

  /** The grammar leaves `a`, `.b` and `[c]` side by side. */
  private term(nodes: readonly Node[], depth: number): Expression {
    if (depth + nodes.length > limits.nesting) throw new RangeError('Too deep');
    const [first, ...accessors] = nodes.filter(({ isNamed }) => isNamed) as [Node, ...Node[]];
    const start = this.primary(first, depth);
    return accessors.reduce((target: Expression, node): Expression => {
      const { at } = target;
      const [index] = ofType(node.firstChild ?? undefined, 'expression');
      const key: Expression = index
        ? this.term([index], depth + 1)
        : { kind: 'literal', value: node.text.slice(1).trim(), text: node.text, at };
      const name = node.type === 'splat' ? 'splat' : '[]';
      return { kind: 'call', name, args: [target, key], text: target.text + node.text, at };
    }, start);
  }

  private primary(node: Node, depth: number): Expression {
    const children = childrenOf(node);
    const inner = (each: Node): Expression => this.term([each], depth + 1);
    const expressionsIn = (holder?: Node): Expression[] => ofType(holder, 'expression').map(inner);
    const make = (term: Term): Expression => ({ ...term, text: node.text, at: this.at(node) });
    const call = (name: string, args: Expression[]): Expression => make({ kind: 'call', name, args });
    // A template with a directive is not evaluated: it is its text and whatever that refers to.
    const opaque = (): Expression =>
      call(
        node.text,
        node
          .descendantsOfType('expression')
          .filter((each) => each.parent?.type.startsWith('template_'))
          .map(inner),
      );
    switch (node.type) {
      case 'expression':
      case 'operation':
      case 'collection_value':
      case 'template_expr':
      case 'for_expr':
        return this.term(children, depth + Number(children[0]?.type === '('));
      case 'literal_value':
        return make({ kind: 'literal', value: literalOf(node.text) });
      case 'variable_expr':
        return make({ kind: 'name', name: node.text });
      case 'tuple':
        return call('[,]', expressionsIn(node));
      case 'conditional':
        return call('?:', expressionsIn(node));
      case 'object':
        return call(
          '{=}',
          ofType(node, 'object_elem').flatMap((element) => expressionsIn(element).map(asKey(element))),
        );
      case 'function_call': {
        const [args] = ofType(node, 'function_arguments');
        return call(`${children[0]?.text}${ofType(args, 'ellipsis').length > 0 ? '...' : ''}`, expressionsIn(args));
      }
      case 'quoted_template':
      case 'heredoc_template': {
        if (ofType(node, 'template_directive').length > 0) return opaque();
        const holes = ofType(node, 'template_interpolation');
        const spans = holes.map(({ startIndex, endIndex }) => ({
          start: startIndex - node.startIndex,
          end: endIndex - node.startIndex,
        }));
        const parts = textsAround(node.text, spans).flatMap((value, index) => [
          ...(value === '' && holes.length > 0 ? [] : [make({ kind: 'literal', value })]),
          ...(holes[index]
            ? [{ ...call('""', expressionsIn(holes[index])), text: holes[index].text, at: this.at(holes[index]) }]
            : []),
        ]);
        return call('""', parts);
      }
      case 'unary_operation':
      case 'binary_operation': {
        const at = children.findIndex(({ isNamed, type }) => !isNamed && type !== '(' && type !== ')');
        const operands = [children.slice(0, at), children.slice(at + 1)].filter(({ length }) => length > 0);
        return call(
          children[at]?.type ?? '',
          operands.map((operand) => this.term(operand, depth + 1)),
        );
      }
      case 'for_tuple_expr':
      case 'for_object_expr': {
        const [intro] = ofType(node, 'for_intro');
        const [over] = expressionsIn(intro) as [Expression];
        const [only] = expressionsIn(ofType(node, 'for_cond')[0]);
        const names = ofType(intro, 'identifier').map(({ text }) => text);
        const loop = make({ kind: 'for', names, over, yields: expressionsIn(node), only });
        return ofType(node, 'ellipsis').length > 0 ? call('...', [loop]) : loop;
      }
      default:
        return opaque();
    }
  }
}

/** A bare name before the equals sign is text; in brackets, it is a variable. */
function asKey(element: Node): (expression: Expression, index: number) => Expression {
  return (expression, index) =>
    index === 0 && expression.kind === 'name' && !element.text.startsWith('(')
      ? { ...expression, kind: 'literal', value: expression.name }
      : expression;
}

function literalOf(text: string): string | number | boolean | null {
  if (text.startsWith('"')) return textsAround(text, []).join('');
  return text === 'null' ? null : /^\d/.test(text) ? Number(text) : text === 'true';
}
