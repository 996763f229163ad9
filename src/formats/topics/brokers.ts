import type { BrokerName } from '../layout.js';
import type { Setting, TopicDefinition } from './topic.js';

interface Broker {
  /** What it calls a topic, as in the middle of a sentence. */
  noun: string;
  /** What it calls the place where a topic lives. */
  home: string;
  /** The settings that it has, with what an unset one means. Null where that differs from one cluster to the next. */
  defaults: Partial<Record<Setting, string | number | null>>;
}

const BROKERS: Readonly<Record<BrokerName, Broker>> = {
  kafka: {
    noun: 'topic',
    home: 'cluster',
    // Hardly a cluster compacts by default, or keeps tombstones for other than a day.
    defaults: {
      partitions: null,
      retention: null,
      retentionBytes: null,
      cleanupPolicy: 'delete',
      tombstoneRetention: '1d',
    },
  },
  pubsub: { noun: 'Pub/Sub topic', home: 'project', defaults: { retention: 0 } },
  kinesis: { noun: 'Kinesis stream', home: 'account or region', defaults: { retention: '24h' } },
  sns: { noun: 'SNS topic', home: 'account or region', defaults: { retention: 0, fifo: 'false' } },
  nats: {
    noun: 'NATS stream',
    home: 'account',
    defaults: {
      retention: -1,
      retentionBytes: -1,
      retentionMessages: -1,
      retentionPerSubject: -1,
      retentionPolicy: 'limits',
    },
  },
};

export function brokerNameOf({ tool }: Pick<TopicDefinition, 'tool'>): BrokerName {
  return tool?.broker ?? 'kafka';
}

export function brokerOf(topic: Pick<TopicDefinition, 'tool'>): Broker {
  return BROKERS[brokerNameOf(topic)];
}
