import type { Answer, CopyLocation, Edit, FindingClass, Role, Sanction, Witness } from '../support/vocabulary.js';
export interface Report {
    verdict: 'pass' | 'blocked';
    /** Only in a trial, where `verdict` is always `pass`. */
    enforce?: false;
    /** The worst finding. Advice does not count. */
    classification: 'none' | 'safe' | 'dangerous' | 'breaking';
    /** The contracts that the change touches. */
    contracts: ContractResult[];
    /** What blocks comes first, then by class, path and line. */
    findings: Finding[];
    /** The changed files that look like contracts and were not judged, each with a sentence on why. */
    notJudged: {
        path: string;
        reason: string;
    }[];
    /** Who can be deployed first without hurting the other. Absent when no contract was edited, or a finding leaves it open. */
    rollout?: Rollout;
    /** Only of a deployment: what runs, and which way it goes. `kind` is absent when no contract differs. */
    deployment?: {
        running?: string;
        kind?: 'release' | 'rollback' | 'unknown';
    };
    /** The consumers in linked repositories that must take a new copy, and be deployed, before this change is. */
    deployFirst?: string[];
    /** The names of the labels that request an override and grant an approval. */
    labels: {
        override: string;
        approval: string;
    };
}
/** `none`: neither order is safe, so the change needs a migration. */
export type Rollout = 'any' | 'consumers-first' | 'producers-first' | 'none';
export interface ContractResult {
    name: string;
    path: string;
    format: string;
    role: Role;
    mode: string;
    status: 'added' | 'changed' | 'removed';
    /** Against the previous version, whatever the mode. Absent for added and removed contracts. */
    backward?: Answer;
    forward?: Answer;
    /** Its subject's latest version, and the tags of the fields that changed. */
    registry?: {
        subject: string;
        version: number;
        owner?: string;
        tags: Record<string, string[]>;
    };
    /** In place of `registry`, when the registry holds it under none of these names. */
    subjectsTried?: string[];
}
export interface Finding {
    rule: string;
    class: FindingClass;
    blocking: boolean;
    /** Only in a trial: it would block if the policy were enforced. */
    wouldBlock?: true;
    /** From the rule, contract, field and facts; never from wording, a line or today's date. */
    fingerprint: string;
    /** Where it stands for several alike: their own fingerprints. Approving them all approves it. */
    parts?: string[];
    contract: string;
    /** Present when it concerns only requests and replies. Its answers are then those of the directions they travel in.
     * Or only a copy of another repository's event: `backward` then says whether it reads what the producer writes. */
    role?: 'api' | 'consumer';
    path: string;
    line?: number;
    field?: string;
    /** Plain text, in which backticks mark names and values. So are `fix` and the other sentences. */
    message: string;
    fix?: string;
    /** The fix, as lines to replace. */
    edit?: Edit;
    /** A record that is ready to paste. */
    record?: {
        path: string;
        text: string;
    };
    /** Preconditions, as for a retirement. */
    checklist?: {
        item: string;
        done: boolean;
    }[];
    /** What this change alone does in each direction. */
    backward?: Answer;
    forward?: Answer;
    /** The earlier version that it breaks, when that is not the base's. */
    version?: string;
    /** The events that it reaches, when they are other than `contract`. */
    events?: string[];
    /** Absent when no inventory says who reads the contract; empty when one says that nobody affected does. */
    consumers?: string[];
    /** By consumer. */
    consumerDetails?: Record<string, {
        owner?: string;
        lag?: number;
    }>;
    /** Where a consumer's copy fails, in a linked repository. */
    copy?: CopyLocation;
    /** Of what needs approval: the owners of those consumers, as the base names them. A pull request has no say in it. */
    consumerOwners?: string[];
    witnesses?: Witness[];
    sanction?: Sanction;
    /** What people can grant to unblock it. Absent when it does not block, nor would, or nothing can be granted. */
    needs?: 'review' | 'override';
}
