import type { Contract } from '../../formats/format.js';
import type { Reference } from '../../records/references.js';
import { type ContractIndex } from '../contract-index.js';
export type Name = Pick<Reference, 'of' | 'name'>;
/** Alike for a contract on both sides, as long as it stays where it is. */
export declare function keyOf(contract: Contract): string;
export declare function isTransport({ kind }: Contract): boolean;
/** Every name that a record can call a contract by. */
export declare function namesOf(contract: Contract): string[];
export declare function inOneSeries(a: Contract, b: Contract): boolean;
/** Which contracts of one snapshot a record's names stand for. It knows those that it was told to learn. */
export declare class Names {
    readonly index: ContractIndex;
    private readonly byName;
    private readonly learnt;
    constructor(index: ContractIndex);
    learn(names: readonly Name[], schemas?: readonly string[]): Promise<void>;
    add(contracts: readonly Contract[]): void;
    named({ of, name }: Name): Contract[];
    resolve(reference: Reference): Contract[];
    /** The full names that an event's record could mean, when nothing settles which. */
    rivals(reference: Reference): string[];
    /** What a name that stands for nothing most likely meant, among the contracts nearest to `from`. */
    suggest({ of, name }: Name, from: string): Promise<string | undefined>;
    /** A topic's name is often a common word, so schemas that hold it are not loaded. */
    private transports;
    /** Those in the record's own folder, if there are any. */
    private nearby;
    /** The anchors, their other minor versions, and the messages of other formats that carry them. */
    private sameEvent;
}
