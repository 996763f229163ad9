import type { Consumer, InventoryContext } from '../inventory.js';
import type { GroupUsage, Usage } from './consumer-groups.js';
export interface Group extends GroupUsage {
    /** The application that it belongs to. Absent when no inventory names it. */
    consumer?: Pick<Consumer, 'name' | 'owner'>;
}
/** Finds an application in the sources other than records. */
export type FindApplication = (spelling: string) => Group['consumer'];
/** Reads only the records that name a group on one of the `addresses`. */
export declare function openGroups({ snapshot, isJudged }: InventoryContext, usage: Usage, addresses: readonly string[]): Promise<(topics: readonly string[], find: FindApplication) => Group[]>;
export declare function isActive({ live, behind }: Group): boolean;
export declare function lagOf(groups: readonly Group[]): number | undefined;
