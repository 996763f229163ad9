/** One edit to a message. Paths are dotted, and a list on the way stands for each of its items. */
export type Step = {
    move: {
        from: string;
        to: string;
    };
} | {
    copy: {
        from: string;
        to: string;
    };
} | {
    drop: string | {
        field: string;
    };
} | {
    map: {
        field: string;
        values: Readonly<Record<string, unknown>>;
    };
} | {
    set: {
        field: string;
        value: unknown;
        synthetic?: boolean;
    };
};
/** The message after the steps, as a copy. It takes and gives plain values, with Avro's unions unwrapped. */
export declare function upcast(message: unknown, steps: readonly Step[]): unknown;
/** The path that a step takes its value from, and the path that it changes. */
export declare function pathsOf(step: Step): {
    source?: string;
    target: string;
};
