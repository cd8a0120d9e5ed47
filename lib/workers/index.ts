export type { TaskContext } from './tasks';
export { Workers } from './workers';
