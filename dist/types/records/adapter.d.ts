/** Brings a message to the newest shape. `from` is the path of the schema that wrote it. */
export type Upcaster = (message: unknown, from: string) => unknown;
/**
 * The adapter for one event, from the upcasters in these record files: the same steps that the gate verified.
 * Schema paths start where the files' paths do.
 */
export declare function createUpcaster(files: Readonly<Record<string, string>>, eventType: string): Promise<Upcaster>;
