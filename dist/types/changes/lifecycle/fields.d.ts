import type { Contract, Field } from '../../formats/format.js';
export type Holder = Contract | Field;
/** The fields on the way from a contract's root to one of them. */
export type Route = readonly Field[];
/** By name. The branches of a union can each have a field of one name. */
export declare function childrenOf(holder: Holder): Map<string, [Field, ...Field[]]>;
/** Which of the earlier fields of its name a field continues: the same declaration, else the first. */
export declare function earlierAmong(namesakes: readonly Field[], field: Field): Field | undefined;
export declare function declaredAs(holder: Holder, origin: string): Field[];
export declare function pathOf(route: Route): string;
/** As much of a dotted path as exists. A name can itself hold dots. */
export declare function routeTowards(holder: Holder, path: string): Route;
export declare function routeTo(contract: Contract, path: string): Route | undefined;
/** Also true below a map or a free-form object, whose keys no schema lists. */
export declare function mayHold(contract: Contract, path: string): boolean;
/** The path that a mistyped one most likely meant: a sibling of the first wrong step, or the same name one level down. */
export declare function nearestField(contract: Contract, path: string): string | undefined;
/** Whether one path is the other or lies inside it. */
export declare function isWithin(path: string, outer: string): boolean;
export declare function overlap(a: string, b: string): boolean;
export interface Search {
    /** The wanted fields among a holder's own. */
    targetsIn(holder: Holder): readonly Field[];
    /** Routes that pass this are left out, with all that lies below. */
    skips?(route: Route): boolean;
    /** Whether what `skips` says further down still depends on how the route came here. */
    matters?(route: Route): boolean;
}
/** The routes to some fields, shortest first. It finds one whenever there is one, and never goes round a recursive type. */
export declare function routesTo(contract: Contract, { targetsIn, skips, matters }: Search): Route[];
