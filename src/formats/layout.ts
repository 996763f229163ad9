// Where a tool keeps what it says of a topic. Built-in tools and the policy's `topicFiles` are rows of this one kind.

export const BROKER_NAMES = ['kafka', 'pubsub', 'kinesis', 'sns', 'nats'] as const;
export type BrokerName = (typeof BROKER_NAMES)[number];

export const MILLISECONDS = { ms: 1, seconds: 1000, minutes: 60_000, hours: 3_600_000, days: 86_400_000 };

/** A JSON pointer into one topic, or several of which the first that leads somewhere counts. `..` goes up a level. */
export type Pointers = string | readonly string[];

export interface Layout {
  /** By default, Kafka. */
  broker?: BrokerName;
  /** A list or map of topics. `*` stands for any key or index, and `**` for any depth. By default, the document is one. */
  each?: string;
  /** By default, the map's key, else the file's name. */
  name?: Pointers;
  partitions?: Pointers;
  /** A map with Kafka's own keys. */
  config?: Pointers;
  retention?: Pointers;
  /** Of a bare number at `retention`. By default, milliseconds. */
  retentionUnit?: keyof typeof MILLISECONDS;
  retentionBytes?: Pointers;
  cleanupPolicy?: Pointers;
  key?: Pointers;
  /** Here all count: together they say where the topic lives. */
  cluster?: Pointers;
  environment?: Pointers;
  consumers?: Pointers;
}

/** The rows of the policy's `topicFiles` that match a path. */
export type LayoutsOf = (path: string) => readonly Layout[];
