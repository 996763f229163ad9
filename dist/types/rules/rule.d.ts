import type { FindingClass } from '../support/vocabulary.js';
/** Files by path. `null` deletes one. */
export type Patch = Readonly<Record<string, string | null>>;
export interface Rule {
    /** One line, with no full stop. */
    summary: string;
    /** Why it matters, who is hurt and the way out, in a few sentences. Backticks mark code. */
    explanation: string;
    /** The least class of its findings. A direction that fails raises it, as the mode says. */
    floor: FindingClass;
    /** Which policy switch can waive the review of a dangerous finding: `schema` if absent, none if `always`. */
    review?: 'schema' | 'kafka' | 'always';
    /** A removal: breaking, whatever its floor, while the policy requires deprecation. */
    needsDeprecation?: boolean;
    /** The policy's `rules` cannot set a level for it. */
    fixed?: boolean;
    /** A pull request that gives this finding on 2027-01-15: `after` is a patch on `before`. The tests run it. */
    example: Example;
}
export interface Example {
    /** Commits that came before the base, oldest first. */
    earlier?: readonly Patch[];
    before: Patch;
    after: Patch;
    /** The check runs in a clone of this depth. */
    cloneDepth?: number;
    /** The output of `kafka-consumer-groups` that the check is given. */
    usage?: string;
    /** What the registry in the policy holds. */
    registered?: {
        subject: string;
        mode: string;
        schema: string;
    };
}
export type Rules = Readonly<Record<string, Rule>>;
