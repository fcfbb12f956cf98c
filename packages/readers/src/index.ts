export { readObject } from './objects/read-object.ts';
export { readTolerations, writeTaint, writeToleration } from './objects/taints.ts';
export { ReadError } from './read-error.ts';
export type { Reading, ReadProblem, SchedulerMessage } from './reading.ts';
