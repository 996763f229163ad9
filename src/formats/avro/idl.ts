import { limits } from '../../support/limits.js';
import { code } from '../../support/words.js';
import { type Document, type Pointer, tooDeep, tooLarge, valueAt } from '../documents/document.js';
import { lineAt, type Span } from '../lines.js';
import { type Parsed, parsedOnce } from '../parsed.js';
import { IdlError, Tokens } from './idl-tokens.js';
import { marksAmong } from './marks.js';

type Node = Record<string, unknown>;

const KEYWORD_TYPES: ReadonlyMap<string, Node> = new Map([
  ['date', { type: 'int', logicalType: 'date' }],
  ['time_ms', { type: 'int', logicalType: 'time-millis' }],
  ['timestamp_ms', { type: 'long', logicalType: 'timestamp-millis' }],
  ['local_timestamp_ms', { type: 'long', logicalType: 'local-timestamp-millis' }],
  ['uuid', { type: 'string', logicalType: 'uuid' }],
]);
const LITERALS: ReadonlyMap<string, unknown> = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const DEFINITIONS = ['record', 'error', 'enum', 'fixed'];

/** An .avdl file as the protocol that it stands for, with `imports` and `schema` beside it, and its own positions. */
export const parseIdl = parsedOnce((file): Parsed<Document> => {
  try {
    const parser = new IdlParser(new Tokens(file.text));
    const value = parser.file();
    const spanOf = (pointer: Pointer): Span | undefined =>
      parser.spans.get(valueAt(value, pointer.slice(0, -1)))?.get(pointer.at(-1) ?? '');
    return { value: { file, value, spanOf } };
  } catch (error) {
    if (!(error instanceof IdlError)) throw error;
    if (error.limit)
      return { problem: error.limit === 'nesting' ? tooDeep(file) : tooLarge(file, limits.idlTokens, 'tokens') };
    const message = `Not valid Avro IDL: ${error.message}.`;
    return { problem: { path: file.path, line: lineAt(file, error.offset), message } };
  }
});

class IdlParser {
  /** By what holds a value, then by its key. */
  readonly spans = new Map<unknown, Map<string | number, Span>>();
  private readonly imports: string[] = [];
  private readonly types: Node[] = [];
  private readonly messages: Node = Object.create(null);

  constructor(private readonly tokens: Tokens) {}

  file(): Node {
    const { tokens, imports, types, messages } = this;
    let head = this.head();
    const root: Node = { protocol: '', imports, types, messages };
    if (tokens.accept('protocol')) {
      Object.assign(root, { namespace: head.node.namespace, doc: head.node.doc, protocol: tokens.word('a name') });
      tokens.expect('{');
      while (!tokens.accept('}')) this.declaration(this.head(), true);
      if (tokens.next.kind !== 'end') throw tokens.unexpected('nothing after the protocol');
      return root;
    }
    for (const keyword of ['namespace', 'schema']) {
      const { start } = tokens.next;
      if (!tokens.accept(keyword)) continue;
      root[keyword] = keyword === 'schema' ? this.type() : tokens.word('a namespace');
      this.mark(root, keyword, start);
      tokens.expect(';');
      head = this.head();
    }
    for (; tokens.next.kind !== 'end' || tokens.end === 0; head = this.head()) this.declaration(head, false);
    return root;
  }

  private mark(holder: unknown, key: string | number, start: number, end = this.tokens.end): void {
    const spans = this.spans.get(holder) ?? new Map();
    this.spans.set(holder, spans.set(key, { start, end }));
  }

  /** The documentation and annotations that come before something. They become its first attributes. */
  private head(): { node: Node; start: number } {
    const { tokens } = this;
    const node: Node = Object.create(null);
    const { start, doc } = tokens.next;
    while (tokens.accept('@')) {
      const key = tokens.word('an annotation');
      tokens.expect('(');
      const from = tokens.next.start;
      node[key] = this.json();
      this.mark(node, key, from);
      tokens.expect(')');
    }
    const text = doc ?? tokens.next.doc;
    if (text !== undefined) node.doc = text;
    return { node, start };
  }

  private declaration({ node, start }: { node: Node; start: number }, inProtocol: boolean): void {
    const { tokens } = this;
    if (tokens.accept('import')) {
      if (!['idl', 'schema', 'protocol'].some((kind) => tokens.accept(kind))) {
        throw tokens.unexpected('`idl`, `schema` or `protocol`');
      }
      this.imports.push(tokens.text('a file name in quotes'));
      tokens.expect(';');
    } else if (DEFINITIONS.includes(tokens.next.raw)) {
      const from = tokens.next.start;
      this.definition(node);
      this.mark(this.types, this.types.push(node) - 1, from);
    } else if (inProtocol && tokens.next.kind === 'word') this.message(node, start);
    else throw tokens.unexpected(inProtocol ? 'a declaration or `}`' : 'a protocol, a record, an enum or a fixed');
  }

  private definition(node: Node): void {
    const { tokens } = this;
    node.type = tokens.take().raw;
    this.name(node);
    if (node.type === 'fixed') {
      tokens.expect('(');
      node.size = tokens.number('a size');
      tokens.expect(')');
      tokens.expect(';');
      return;
    }
    tokens.expect('{');
    if (node.type === 'enum') {
      this.symbols(node);
      return;
    }
    const fields: Node[] = [];
    while (!tokens.accept('}')) {
      this.variables(fields, true);
      tokens.expect(';');
    }
    node.fields = fields;
  }

  private name(node: Node): void {
    const { start } = this.tokens.next;
    node.name = this.tokens.word('a name');
    this.mark(node, 'name', start);
  }

  private symbols(node: Node): void {
    const { tokens } = this;
    node.symbols = this.items('}', () => {
      this.head();
      return tokens.word('a symbol');
    });
    if (tokens.accept('=')) {
      const { start } = tokens.next;
      node.default = tokens.word('a symbol');
      this.mark(node, 'default', start);
      tokens.expect(';');
    } else tokens.accept(';');
  }

  private items(close: string, read: () => unknown): unknown[] {
    const spans = new Map<number, Span>();
    const items = this.tokens.list(close, (index) => {
      const { start } = this.tokens.next;
      const item = read();
      spans.set(index, { start, end: this.tokens.end });
      return item;
    });
    this.spans.set(items, spans);
    return items;
  }

  /** A type and the fields declared with it. A field's span runs from its name to the end of its default. */
  private variables(fields: Node[], several: boolean): void {
    const { tokens } = this;
    const shared = this.head();
    const type = this.annotated(shared.node);
    const [typeEnd, first] = [tokens.end, fields.length];
    do {
      const { node } = this.head();
      const { start } = tokens.next;
      Object.assign(node, { ...marksAmong(shared.node), ...node, type });
      this.name(node);
      if (tokens.accept('=')) {
        const from = tokens.next.start;
        node.default = this.json();
        this.mark(node, 'default', from);
        // `Type?` puts first whichever branch the default is of. Only a spelled-out union has spans of its own.
        if (Array.isArray(type) && !this.spans.has(type) && node.default !== null) node.type = type.toReversed();
      }
      this.mark(fields, fields.push(node) - 1, start);
    } while (several && tokens.accept(','));
    // A type that several fields share is none's own to edit.
    if (fields.length === first + 1) this.mark(fields[first], 'type', shared.start, typeEnd);
  }

  private message(node: Node, start: number): void {
    const { tokens } = this;
    node.response = tokens.accept('void') ? 'null' : this.annotated({});
    const name = tokens.word('the name of a message');
    if (name in this.messages) throw new IdlError(start, `the message ${code(name)} is declared twice`);
    const request: Node[] = [];
    tokens.expect('(');
    tokens.list(')', () => this.variables(request, false));
    node.request = request;
    if (tokens.accept('throws')) node.errors = tokens.list(';', () => tokens.word('an error type'));
    else {
      tokens.accept('oneway');
      tokens.expect(';');
    }
    this.messages[name] = node;
    this.mark(this.messages, name, start);
  }

  private type(): unknown {
    return this.annotated(this.head().node);
  }

  private annotated(annotations: Node): unknown {
    const { tokens } = this;
    const plain = tokens.nested(() => this.plainType());
    if (Array.isArray(plain)) return plain;
    const type = { ...plain, ...annotations, type: plain.type };
    return tokens.accept('?') ? ['null', type] : type;
  }

  private plainType(): Node | unknown[] {
    const { tokens } = this;
    const { raw } = tokens.next;
    const name = tokens.word('a type');
    if (raw === 'union') {
      tokens.expect('{');
      return this.items('}', () => this.type());
    }
    if (raw === 'array' || raw === 'map') {
      tokens.expect('<');
      const element = this.type();
      tokens.expect('>');
      return { type: raw, [raw === 'array' ? 'items' : 'values']: element };
    }
    if (raw === 'decimal' && tokens.accept('(')) {
      const [precision, scale] = tokens.list(')', () => tokens.number('a number'));
      return { type: 'bytes', logicalType: 'decimal', precision, scale };
    }
    return KEYWORD_TYPES.get(raw) ?? { type: name };
  }

  private json(): unknown {
    const { tokens } = this;
    if (tokens.next.kind === 'text') return tokens.text('text');
    if (LITERALS.has(tokens.next.raw)) return LITERALS.get(tokens.take().raw);
    if (tokens.accept('[')) return tokens.nested(() => this.items(']', () => this.json()));
    if (!tokens.accept('{')) return tokens.number('a JSON value, with text in quotes');
    const entry = (): [string, unknown] => {
      const key = tokens.text('a key in quotes');
      tokens.expect(':');
      return [key, this.json()];
    };
    return Object.fromEntries(tokens.nested(() => tokens.list('}', entry)));
  }
}
