import type { Snapshot, SourceFile } from '../../snapshots/snapshot.js';
import type { Format } from '../format.js';
import type { Parsed } from '../parsed.js';
import { compareTopics } from './compare.js';
import { CHART_HELPERS, CHART_VALUES, sourceOf } from './recogniser.js';
import { type Topic, type TopicDefinition, topicOf } from './topic.js';

export const topicEngine: Format<Topic> = {
  async load(snapshot, files) {
    const read = await Promise.all(files.map((file) => definitionsIn(file, snapshot)));
    return {
      contracts: await Promise.all(read.flatMap(({ value }) => value ?? []).map(topicOf)),
      problems: read.flatMap(({ problem }) => problem ?? []),
    };
  },
  mentions(file) {
    if (CHART_VALUES.test(file.path) || CHART_HELPERS.test(file.path)) return ['KafkaTopic', 'kafka.nais.io'];
    // Its own module's topics, and the calls of that module or from it.
    return sourceOf(file) === 'terraform' ? ['kafka_topic', '"./', '"../'] : [];
  },
  compare: compareTopics,
};

async function definitionsIn(file: SourceFile, snapshot: Snapshot): Promise<Parsed<TopicDefinition[]>> {
  switch (sourceOf(file)) {
    case 'records':
      return (await import('./records.js')).readRecords(file, snapshot);
    case 'manifests':
      return (await import('./manifests/read.js')).readManifests(file, snapshot);
    case 'terraform':
      return (await import('./terraform/read.js')).readTerraform(file, snapshot);
    default:
      return { value: [] };
  }
}
