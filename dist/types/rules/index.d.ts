import type { Rule } from './rule.js';
/** In the order of the reference page. */
export declare const ruleFamilies: {
    Contracts: {
        'event-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: {};
                after: Readonly<Record<string, string | null>>;
            };
        };
        'definition-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'event-removed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            needsDeprecation: true;
            example: {
                before: Readonly<Record<string, string | null>>;
                after: {
                    "order-placed.avsc": null;
                };
            };
        };
        'type-removed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'service-removed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'channel-removed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            needsDeprecation: true;
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'topic-removed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            review: "kafka";
            needsDeprecation: true;
            example: {
                before: {
                    'orders.contract.yaml': string;
                };
                after: {
                    'orders.contract.yaml': null;
                };
            };
        };
        'contract-moved': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: {
                    "order-placed.avsc": null;
                    "events/order-placed.avsc": string;
                };
            };
        };
        'version-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: {
                    "v1/order-placed.avsc": string;
                };
                after: {
                    "v2/order-placed.avsc": string;
                };
            };
        };
        'major-version-added': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: {
                    '1.0.0.avsc': string;
                };
                after: {
                    '2.0.0.avsc': string;
                };
            };
        };
        'version-removed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: {
                    "v1/order-placed.avsc": string;
                    "v2/order-placed.avsc": string;
                };
                after: {
                    "v1/order-placed.avsc": null;
                };
            };
        };
        'history-unavailable': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "always";
            example: {
                earlier: Readonly<Record<string, string | null>>[];
                before: {
                    'README.md': string;
                };
                after: Readonly<Record<string, string | null>>;
                cloneDepth: number;
            };
        };
        'file-invalid': {
            summary: string;
            explanation: string;
            floor: "breaking";
            fixed: true;
            example: {
                before: Readonly<Record<string, string | null>>;
                after: {
                    "order-placed.avsc": string;
                };
            };
        };
        'file-repaired': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: {
                    "order-placed.avsc": string;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'limit-exceeded': {
            summary: string;
            explanation: string;
            floor: "breaking";
            fixed: true;
            example: {
                before: {};
                after: {
                    'deep.avsc': string;
                };
            };
        };
    };
    Fields: {
        'field-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'required-field-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'field-removed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            needsDeprecation: true;
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'field-renamed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'field-made-required': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'field-made-optional': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'type-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'type-renamed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'enum-value-added': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'enum-value-removed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'default-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'reference-unresolved': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: {
                    'order.proto': string;
                };
                after: {
                    'order.proto': string;
                };
            };
        };
    };
    Avro: {
        'namespace-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: {
                    'order-placed.avsc': string;
                };
            };
        };
        'alias-conflict': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'union-branch-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'union-branch-removed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'time-unit-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'decimal-scale-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'decimal-precision-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'logical-type-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'precision-lost': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'bytes-read-as-text': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'fixed-size-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'default-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'default-removed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'enum-default-removed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'order-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: {
                    'order-placed.avsc': string;
                };
            };
        };
        'protocol-message-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'protocol-message-removed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
    };
    Protobuf: {
        'field-renumbered': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'number-reused': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'reserved-number-used': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'reservation-missing': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'reservation-dropped': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'type-substituted': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'oneof-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'json-name-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'enum-value-renamed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'enum-value-renumbered': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'encoding-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'utf8-check-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'syntax-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'package-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'rpc-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'rpc-removed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: import("./rule.js").Example;
        };
        'rpc-streaming-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'rpc-option-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
    };
    'JSON Schema': {
        'constraint-tightened': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'constraint-loosened': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'constraint-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'pattern-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'format-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'content-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'float-narrowed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'constant-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'object-closed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'object-opened': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'alternative-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'alternative-removed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'alternatives-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'condition-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
    };
    AsyncAPI: {
        'channel-address-changed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            review: "kafka";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'channel-parameter-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'event-added-to-channel': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "kafka";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'receiving-stopped': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'message-key-changed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            review: "kafka";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'message-renamed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'payload-removed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'schema-format-changed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'content-type-changed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'correlation-id-changed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'reply-address-changed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'change-undecided': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
    };
    Topics: {
        'topic-key-changed': {
            floor: 'breaking';
            review: 'kafka';
            summary: string;
            explanation: string;
            example: import("./rule.js").Example;
        };
        'topic-partitions-decreased': {
            floor: 'breaking';
            review: 'kafka';
            summary: string;
            explanation: string;
            example: import("./rule.js").Example;
        };
        'topic-partitions-increased': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "kafka";
            example: import("./rule.js").Example;
        };
        'topic-retention-shortened': {
            floor: 'breaking';
            review: 'kafka';
            summary: string;
            explanation: string;
            example: import("./rule.js").Example;
        };
        'topic-retention-extended': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'topic-cleanup-changed': {
            floor: 'breaking';
            review: 'kafka';
            summary: string;
            explanation: string;
            example: import("./rule.js").Example;
        };
        'topic-format-changed': {
            floor: 'breaking';
            review: 'kafka';
            summary: string;
            explanation: string;
            example: import("./rule.js").Example;
        };
        'topic-classification-changed': {
            floor: 'breaking';
            review: 'kafka';
            summary: string;
            explanation: string;
            example: import("./rule.js").Example;
        };
        'topic-renamed': {
            floor: 'breaking';
            review: 'kafka';
            summary: string;
            explanation: string;
            needsDeprecation: true;
            example: import("./rule.js").Example;
        };
        'topic-relocated': {
            floor: 'breaking';
            review: 'kafka';
            summary: string;
            explanation: string;
            needsDeprecation: true;
            example: import("./rule.js").Example;
        };
        'topic-setting-unknown': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "kafka";
            example: import("./rule.js").Example;
        };
        'topic-setting-stated': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
    };
    Envelopes: {
        'envelope-field-removed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            needsDeprecation: true;
            example: {
                before: {
                    [x: string]: string | null;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'envelope-field-renamed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: {
                    [x: string]: string | null;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'envelope-field-retyped': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: {
                    [x: string]: string | null;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'envelope-undeclared': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "always";
            example: {
                before: {
                    [x: string]: string | null;
                };
                after: {
                    'envelope.contract.yaml': null;
                };
            };
        };
    };
    Lifecycle: {
        'deprecation-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'deprecation-incomplete': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: import("./rule.js").Example;
        };
        'notice-too-short': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: import("./rule.js").Example;
        };
        'sunset-moved-earlier': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: import("./rule.js").Example;
        };
        'lifecycle-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'demoted-to-experimental': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "always";
            fixed: true;
            example: import("./rule.js").Example;
        };
        'retired-name-reused': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: {
                    [x: string]: string | null;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'semantics-changed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: import("./rule.js").Example;
        };
        'meaning-reworded': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'description-changed-meaning': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'classification-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'consumer-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'consumer-dropped': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "always";
            fixed: true;
            example: import("./rule.js").Example;
        };
        'deprecated-consumer-added': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'pinned-consumer-broken': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: {
                    'pinned/order.avsc': string;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'dual-publish-added': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'dual-publish-too-long': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: import("./rule.js").Example;
        };
        'dual-publish-extended': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "always";
            fixed: true;
            example: import("./rule.js").Example;
        };
        'dual-publish-cut-short': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'dual-publish-overdue': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: {
                    'order-confirmed.avsc': string;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'translation-lossy': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "kafka";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'translation-removed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "kafka";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'event-left-topic': {
            summary: string;
            explanation: string;
            floor: "breaking";
            review: "kafka";
            example: import("./rule.js").Example;
        };
        'event-joined-topic': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "kafka";
            example: import("./rule.js").Example;
        };
        'example-unreadable': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: {
                    'examples/first.json': string;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'example-removed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: import("./rule.js").Example;
        };
        'example-invalid': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: import("./rule.js").Example;
        };
        'upcaster-invalid': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: {
                    '1.0.0.avsc': string;
                    '2.0.0.avsc': string;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'upcaster-fabricates': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: {
                    '1.0.0.avsc': string;
                    '2.0.0.avsc': string;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'upcaster-chain-broken': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: {
                    '1.0.0.avsc': string;
                    '2.0.0.avsc': string;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'upcaster-changed': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: {
                    '1.0.0.avsc': string;
                    '2.0.0.avsc': string;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
        'upcaster-removed': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: {
                    '1.0.0.avsc': string;
                    '2.0.0.avsc': string;
                };
                after: {
                    'order.contract.yaml': null;
                };
            };
        };
        'record-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: import("./rule.js").Example;
        };
        'record-missing': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'record-reference-unknown': {
            summary: string;
            explanation: string;
            floor: "breaking";
            example: import("./rule.js").Example;
        };
        'record-unreadable': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: {
                    [x: string]: string | null;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
    };
    'Catalogs and usage': {
        'consumer-group-unlisted': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: {
                    'order-placed.contract.yaml': string;
                };
                after: Readonly<Record<string, string | null>>;
                usage: string;
            };
        };
        'catalog-unreadable': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: {
                    'catalog-info.yaml': string;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
    };
    Registries: {
        'registry-would-reject': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            example: {
                before: {
                    [x: string]: string | null;
                };
                after: Readonly<Record<string, string | null>>;
                registered: {
                    subject: string;
                    mode: string;
                    schema: string;
                };
            };
        };
        'registry-drift': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: {
                    [x: string]: string | null;
                };
                after: Readonly<Record<string, string | null>>;
                registered: {
                    subject: string;
                    mode: string;
                    schema: string;
                };
            };
        };
        'registry-unavailable': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "always";
            example: {
                before: {
                    [x: string]: string | null;
                };
                after: Readonly<Record<string, string | null>>;
            };
        };
    };
    Policy: {
        'policy-changed': {
            summary: string;
            explanation: string;
            floor: "safe";
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'policy-loosened': {
            summary: string;
            explanation: string;
            floor: "dangerous";
            review: "always";
            fixed: true;
            example: {
                before: Readonly<Record<string, string | null>>;
                after: Readonly<Record<string, string | null>>;
            };
        };
        'policy-invalid': {
            summary: string;
            explanation: string;
            floor: "breaking";
            fixed: true;
            example: {
                before: {};
                after: Readonly<Record<string, string | null>>;
            };
        };
    };
    'Design advice': {
        'event-named-as-command': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'event-name-vague': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'envelope-incomplete': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'personal-data-unclassified': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'personal-data-in-key': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'personal-data-in-topic-name': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'value-typed-as-string': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'money-as-float': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'large-blob': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'catch-all-event': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'version-field-ambiguous': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'needless-version': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
        'needless-topic': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: {
                before: {
                    [x: string]: string | null;
                };
                after: {
                    [x: string]: string | null;
                };
            };
        };
        'absence-undocumented': {
            summary: string;
            explanation: string;
            floor: "advice";
            example: import("./rule.js").Example;
        };
    };
};
type KeysOfEach<Family> = Family extends unknown ? keyof Family : never;
export type RuleId = KeysOfEach<(typeof ruleFamilies)[keyof typeof ruleFamilies]>;
export declare const rules: Readonly<Record<RuleId, Rule>>;
export declare function isRuleId(id: string): id is RuleId;
export {};
