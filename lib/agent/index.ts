export { AgentRun, type Checkpoint, type Ending } from './agent-run';
export { invokeGraph, type GraphOptions, type Invocable } from './langgraph';
export type { LinkOptions as OpenOptions, ServerAddress } from './link';
export type { Control, OutsideEvent, OutsideRun, OutsideThought, PersonEdit } from '@/lib/core';
