/** One consumer group on one topic. */
export interface GroupUsage {
    name: string;
    topic: string;
    /** A member holds one of the topic's partitions, or the group is rebalancing. */
    live: boolean;
    /** Over all partitions. Absent when the tool could not tell for any. */
    lag?: number;
    /** It has messages left to read, or an offset whose lag the tool could not tell. */
    behind: boolean;
}
/** By topic. */
export type Usage = ReadonlyMap<string, readonly GroupUsage[]>;
export interface UsageText {
    /** What a refusal calls it. */
    name: string;
    text: string;
}
/** Text that is damaged or of another kind is refused, never read as no groups. */
export declare function parseUsage({ name, text }: UsageText): Usage;
