export { contentParts, readableDetails } from './content-parts';
export { TOKEN_FENCES } from './fences';
export { isHarmony } from './harmony';
export { joinBlocks, splitReply, type SplitReply } from './split-reply';
export { breaksOff, isUnclosed, readsAsThinking } from './self-talk';
