import type { Format } from '../format.js';
import { compareTopics } from './compare.js';
import { sourceOf } from './recogniser.js';
import { readRecords } from './records.js';
import { type Topic, topicOf } from './topic.js';

export const topicEngine: Format<Topic> = {
  async load(snapshot, files) {
    const read = await Promise.all(files.filter(sourceOf).map((file) => readRecords(file, snapshot)));
    return {
      contracts: await Promise.all(read.flatMap(({ value }) => value ?? []).map(topicOf)),
      problems: read.flatMap(({ problem }) => problem ?? []),
    };
  },
  mentions: () => [],
  compare: compareTopics,
};
