export { nodeChangeCommands } from './commands/node-commands.ts';
export { shellCommand } from './commands/shell.ts';
export { workloadChangeText } from './commands/workload-commands.ts';
export { findingToMarkdown } from './findings/markdown.ts';
export { detectPlatform } from './platform/detect-platform.ts';
export { describeState, toneOf } from './state/describe-state.ts';
export { explainTaint } from './taints/explain-taint.ts';
