import type { Contract, FormatName, Loaded } from '../formats/format.js';
import { type Snapshot, type SourceFile } from '../snapshots/snapshot.js';
import { type Scope } from './scope.js';
export declare const CONTRACT_EXTENSIONS: string[];
/** A file, and a format that it is to be read as. One file can hold several: AsyncAPI also defines topics. */
export interface Source {
    path: string;
    format: FormatName;
}
/** The contracts of one snapshot, each file loaded when first asked for. */
export declare class ContractIndex {
    readonly snapshot: Snapshot;
    readonly scope: Scope;
    private readonly loaded;
    constructor(snapshot: Snapshot, scope: Scope);
    sourcesOf(file: SourceFile): Source[];
    /** In the order asked. Files of one format go to its engine together. */
    load(sources: readonly Source[]): Promise<Loaded[]>;
    /** The contracts that these files declare, judged or not. */
    inFiles(paths: Iterable<string>): Promise<Contract[]>;
    /** The judged contracts of every file whose text or path holds one of the words. */
    mentioning(words: readonly string[], extensions?: readonly string[]): Promise<Contract[]>;
    /** An AsyncAPI message can be named in a fragment, which declares nothing: the documents that include it do. */
    private withHosts;
    /** The judged contracts with one of these names, simple or full. */
    named(names: readonly string[]): Promise<Contract[]>;
    private loadBatch;
}
export interface Sides {
    base: ContractIndex;
    head: ContractIndex;
}
