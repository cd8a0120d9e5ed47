/** The width of a figure, by the number of columns that it spans. */
export const COLUMN_CM: Record<number, number> = { 1: 8.5, 2: 17.5 };
/** The height of a usual page's text, less a line or two of the paper's own caption. */
export const PAGE_CM = 22;
/** The smallest type that journals take in a figure. */
export const LEAST_POINTS = 7;
export const POINTS_PER_CM = 72 / 2.54;
