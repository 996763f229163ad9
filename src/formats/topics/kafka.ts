import type { Tool } from './topic.js';

/** Kafka's own names for the settings that consumers depend on. */
export const KAFKA_KEYS = [
  ['retention', 'retention.ms'],
  ['retentionBytes', 'retention.bytes'],
  ['cleanupPolicy', 'cleanup.policy'],
] as const;

/** Brokers differ in partitions and retention, but one that compacts by default is all but unknown. */
export const KAFKA_DEFAULTS: Tool['defaults'] = { cleanupPolicy: 'delete' };
