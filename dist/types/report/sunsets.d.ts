import type { Day } from '../support/days.js';
import type { Location } from '../support/vocabulary.js';
/** A date on which something is due to end. */
export interface Sunset {
    /** From names alone: it survives a new date and a moved file. */
    key: string;
    kind: 'event' | 'field' | 'channel' | 'topic' | 'dual-publish';
    /** For a field, its contract's name and its path. */
    name: string;
    field?: string;
    date: Day;
    /** Negative once the date has passed. */
    daysLeft: number;
    location: Location;
    /** The file that declares what ends. Absent for a dual publish. */
    schema?: string;
    /** Only of a linked repository's sunset. `location` and `schema` are then paths there. */
    repository?: string;
    /** Only of such a sunset, where this repository reads what ends: the place here that shows it. */
    readAt?: Location;
    owner?: string;
    replacement: string[];
    reason?: string;
    /** Those who have yet to move. Absent when no inventory says. */
    consumers?: {
        name: string;
        owner?: string;
        lag?: number;
        repository?: string;
    }[];
    checklist: {
        item: string;
        done: boolean;
    }[];
    nextStep: string;
}
export interface Sunsets {
    /** Soonest first. */
    sunsets: Sunset[];
    /** What could not be read. While there is any, a sunset that is not listed may still exist. */
    problems: (Location & {
        message: string;
    })[];
    /** The same of linked repositories, which have their own owners to mend it. */
    problemsElsewhere?: (Location & {
        repository: string;
        message: string;
    })[];
    /** The linked repositories that are left out because they are private. */
    withheld?: string[];
}
