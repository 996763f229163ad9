// Files that define messages or topics in a way that no engine reads.
import type { SourceFile } from '../sources/snapshot.js';
import { unique } from '../support/collections.js';
import { DOCUMENT_EXTENSIONS, extensionOf } from '../support/paths.js';
import { topKeysOf } from './top-keys.js';
import { TOPIC_RESOURCE } from './topics/recogniser.js';

export interface Lookalike {
  /** A sentence. */
  reason: string;
  extensions: readonly string[];
  looksLike(file: SourceFile): boolean;
  /** Of a file that is mostly about other things: the part whose change counts. */
  matter?(file: SourceFile): string;
}

/** Schemas of a build tool's or a framework's own settings. */
const XSD_OF_SETTINGS = /(^|\/)(META|WEB)-INF\/|config|settings|changelog|checkstyle|suppressions/i;

/** As a topic's own setting. A broker's default has `log.` before it, or is `num.partitions` with no list of topics. */
const TOPIC_SETTING =
  /(?<![\w.-])(partitions|partitions?[_-]?count|numPartitions|num_partitions|numberOfPartitions|retention[._-]?(ms|bytes|minutes|hours|days))["']?[ \t]*[:=][ \t]*["']?-?\d|(?<![\w.-])cleanup[._-]?policy["']?[ \t]*[:=][ \t["']*(compact|delete)/i;
/** A resource or an object that is a topic, whatever it sets. */
const DECLARES_TOPIC =
  /^resource\s+(?:"(?:\w*topic|azurerm_eventhub)"|\w+ 'Microsoft\.[\w/]+\/(?:topics|eventhubs)@)|^kind: *\w*Topic *$|\bType["']? *: *["']?AWS::(?:SNS::Topic|MSK::Topic|Kinesis::Stream)\b/m;
const TOPIC_KEY = new RegExp(
  `(topics?|topic[_-]?(name|id))["']?[ \\t]*[:={]|\\bkind["']?\\s*:\\s*["']?\\w*Topic\\b|^\\[+[\\w.]*topics?\\b|${DECLARES_TOPIC.source}`,
  'im',
);
const COMMENT_LINE = /^[ \t]*(#|\/\/).*/gm;
const TOPIC_LINE = /^.*(topic|partition|retention|cleanup|kinesis|eventhub).*$/gim;
/** Their topics last as long as a developer's or a test's broker. */
const THROWAWAY = /(^|\/)(\.github\/|[^/]*compose[^/]*\.ya?ml$)/i;

/** A sample message has a payload too, but not one made of schemas. */
const DESCRIBES_PAYLOAD = /\$ref["']?\s*:|\btype["']?\s*:\s*["']?(object|string|record)\b/;

const isAboutTopics = (path: string): boolean => /topic/i.test(path);

const LOOKALIKES: readonly Lookalike[] = [
  {
    reason: 'Thrift is not read.',
    extensions: ['.thrift'],
    looksLike: ({ text }) => /^[ \t]*(struct|union|enum|exception)\s/m.test(text),
  },
  {
    reason: 'FlatBuffers is not read.',
    extensions: ['.fbs'],
    looksLike: ({ text }) => /^[ \t]*(table|struct|union|enum)\s/m.test(text),
  },
  {
    reason: "Cap'n Proto is not read.",
    extensions: ['.capnp'],
    looksLike: ({ text }) => /^[ \t]*(struct|enum)\s/m.test(text),
  },
  {
    reason: 'XML Schema is not read.',
    extensions: ['.xsd'],
    looksLike: ({ path, text }) => /<(\w+:)?schema\b/.test(text) && !XSD_OF_SETTINGS.test(path),
  },
  {
    reason: 'Data contracts are not read.',
    extensions: DOCUMENT_EXTENSIONS,
    looksLike({ text }) {
      const top = /dataContract/i.test(text) ? topKeysOf(text) : undefined;
      return Boolean(top?.has('dataContractSpecification') || top?.get('kind') === 'DataContract');
    },
  },
  {
    reason: 'The webhooks of an OpenAPI document are not read, except for schemas in files of their own.',
    extensions: DOCUMENT_EXTENSIONS,
    looksLike({ text }) {
      const top = text.includes('webhooks') ? topKeysOf(text) : undefined;
      const hooks = top?.get('webhooks') ?? top?.get('x-webhooks');
      return Boolean(top?.has('openapi')) && hooks !== undefined && !hooks.startsWith('{}');
    },
  },
  {
    reason: 'It seems to be an AsyncAPI message, and no document refers to it.',
    extensions: DOCUMENT_EXTENSIONS,
    looksLike({ text }) {
      const top = text.includes('payload') ? topKeysOf(text) : undefined;
      return Boolean(top?.has('payload')) && DESCRIBES_PAYLOAD.test(text.slice(text.indexOf('payload')));
    },
  },
  {
    reason:
      "It seems to define topics, for a tool or in a shape that is not read. For YAML or JSON, see the policy's `topicFiles`.",
    extensions: [...DOCUMENT_EXTENSIONS, '.toml', '.tf', '.tfvars', '.hcl', '.bicep'],
    looksLike({ path, text }) {
      if (THROWAWAY.test(path) || !(isAboutTopics(path) || TOPIC_KEY.test(text))) return false;
      const said = text.replace(COMMENT_LINE, '');
      const hasSetting = TOPIC_SETTING.test(said) || (/^[ \t-]*topics:/m.test(said) && said.includes('num.partitions'));
      // Terraform of a known type was read, and declares no topic as it stands, as with `count = 0`.
      return (hasSetting || DECLARES_TOPIC.test(said)) && !TOPIC_RESOURCE.test(text);
    },
    matter: ({ path, text }) => (isAboutTopics(path) ? text : String(text.match(TOPIC_LINE))),
  },
];

export const LOOKALIKE_EXTENSIONS = unique(LOOKALIKES.flatMap(({ extensions }) => extensions));

export function lookalikeOf(file: SourceFile): Lookalike | undefined {
  const extension = extensionOf(file.path);
  return LOOKALIKES.find((each) => each.extensions.includes(extension) && each.looksLike(file));
}
