/** Backward: the new schema reads old data. Forward: the old schema reads new data. */
export type Direction = 'backward' | 'forward';
export declare const DIRECTIONS: readonly ['backward', 'forward'];
/** `misread`: the bytes decode, but to another value. `unknown`: not decided, and never safe. */
export type Answer = 'compatible' | 'unknown' | 'misread' | 'incompatible';
export declare const ANSWERS: readonly ['compatible', 'unknown', 'misread', 'incompatible'];
export declare function fails(answer: Answer | undefined): boolean;
export type FindingClass = 'advice' | 'safe' | 'dangerous' | 'breaking';
export declare const CLASSES: readonly ['advice', 'safe', 'dangerous', 'breaking'];
export interface Location {
    /** Relative to the repository's root. */
    path: string;
    /** Counted from 1. */
    line?: number;
}
/** A place in a linked repository. Of a private one, a public report gives only the name. */
export interface CopyLocation extends Partial<Location> {
    repository: string;
}
/** A message that is valid under the writer and that the real codec saw the reader reject or misread. */
export interface Witness {
    direction: Direction;
    /** In the format's JSON encoding. */
    message: unknown;
    /** What the reader does with it. */
    outcome: string;
}
/** A suggested fix: replace the lines `line` to `endLine` of the new file with `text`. */
export interface Edit {
    path: string;
    line: number;
    endLine: number;
    text: string;
}
/** Why a finding that could block does not. */
export interface Sanction {
    by: 'deprecation' | 'retirement' | 'upcaster' | 'migration' | 'experimental' | 'consumers' | 'policy' | 'review' | 'override';
    /** A sentence. */
    detail: string;
}
/** What a contract is for, from the most lightly judged to the hardest. */
export declare const ROLES: readonly ['fixture', 'consumer', 'api', 'event'];
export type Role = (typeof ROLES)[number];
/** The halves of a call. */
export declare const USES: readonly ['request', 'reply'];
export type Use = (typeof USES)[number];
