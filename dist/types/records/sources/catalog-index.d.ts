import type { Problem } from '../../formats/format.js';
import type { SourceFile } from '../../snapshots/snapshot.js';
import type { Consumer } from '../inventory.js';
import { type ReadEntries } from './entries.js';
/** What a catalog may know an event or a topic by. */
export interface Subject {
    names: readonly string[];
    files: readonly string[];
    topics: readonly string[];
    isTransport: boolean;
}
export interface Listed {
    consumers: Consumer[];
    owner?: string;
    /** The broken files that mention it, and so may hide a consumer. */
    unreadable: Problem[];
}
/** One catalog of one snapshot. A file is parsed only once something that it mentions is asked about. */
export declare class CatalogIndex {
    private readonly read;
    private readonly mentions;
    private readonly byPath;
    private readonly parsed;
    private readonly broken;
    private readonly entries;
    private readonly handles;
    private readonly readers;
    constructor(files: readonly SourceFile[], read: ReadEntries);
    about({ names, files, topics, isTransport }: Subject): Listed;
    application(spelling: string): Pick<Consumer, 'name' | 'owner'> | undefined;
    /** What each statement in these files is about, by a signature that changes when the statement does. */
    statementsIn(paths: readonly string[]): Map<string, Pick<Subject, 'names' | 'files'>>;
    private consumerOf;
    private handleOf;
    private listingsOf;
    private find;
    /** Parses the files that mention the key, and gives the problems of those that are broken. */
    private load;
    private entriesIn;
    private add;
}
