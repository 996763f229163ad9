import type { Fixed } from './report/fixed.js';
import type { Report } from './report/report.js';
import type { Sunsets } from './report/sunsets.js';
export { createUpcaster, type Upcaster } from './records/adapter.js';
export { type Step, upcast } from './records/upcast.js';
export type { Fixed } from './report/fixed.js';
export type { ContractResult, Finding, Report, Rollout } from './report/report.js';
export type { Sunset, Sunsets } from './report/sunsets.js';
export type { Answer, CopyLocation, Direction, Edit, FindingClass, Sanction, Witness } from './support/vocabulary.js';
/** Repository paths and their text. */
export type Files = Readonly<Record<string, string>>;
export interface CompareOptions {
    /** As YYYY-MM-DD. The default is today in UTC. */
    today?: string;
    /** The output of `kafka-consumer-groups --describe --all-groups`. Other text is refused. */
    usage?: string;
    /** The files of the repositories that the policy links or extends, by `OWNER/NAME` or `OWNER/NAME@REF`. */
    repositories?: Readonly<Record<string, Files>>;
    /** `OWNER/NAME` of the repository being judged, for a policy that lists it among the others. */
    self?: string;
    /** Folders that serve references and are not judged, each as its files. The first that has a file wins. */
    include?: Files | readonly Files[];
    /** For `compare`: the schemas that a build wrote for `before`, by their paths in the repository. */
    generatedBase?: Files;
    /** The same for `after`. Give both, or neither. */
    generatedHead?: Files;
}
/** Judges the change from `before` to `after` by the policy in `before`. It uses no git, disk or network. */
export declare function compare(before: Files, after: Files, { today, ...others }?: CompareOptions): Promise<Report>;
export interface Fixes {
    /** The new text of each file that was edited or added. */
    files: Files;
    fixed: Fixed[];
    /** Of `after` with those files. */
    report: Report;
}
/** Makes the edits that `evolvent fix` would make to `after`. It uses no git, disk or network. */
export declare function fix(before: Files, after: Files, { today, ...others }?: CompareOptions): Promise<Fixes>;
export interface DeployOptions extends CompareOptions {
    /** `next` is older than `running`. Files alone cannot tell, and a rollback is judged more strictly. */
    rollback?: boolean;
}
/** Whether `next` may go out while `running` runs. It uses no git, disk or network. */
export declare function canDeploy(running: Files, next: Files, { today, rollback, ...others }?: DeployOptions): Promise<Report>;
/** Every deprecation with a sunset and every dual publish in the files, soonest first. */
export declare function sunsets(files: Files, { today, usage, ...others }?: CompareOptions): Promise<Sunsets>;
