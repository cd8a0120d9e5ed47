import type { Command } from 'commander';
import { batchCommand } from './batch';
import { checkPinsCommand } from './check-pins';
import { courseCommand } from './course';
import { diagnoseCommand } from './diagnose';
import { exportCommand } from './export';
import { gradeCommand } from './grade';
import { findOutCommand } from './find-out';
import { importCommand } from './import';
import { improveCommand } from './improve';
import { listCommand } from './list';
import { mcpCommand } from './mcp';
import { modelsCommand } from './models';
import { replayCommand } from './replay';
import { resumeCommand } from './resume';
import { runCommand } from './run';
import { serveCommand } from './serve';
import { toolsCommand } from './tools';

/** Under their headings, in the order that the help lists them. */
export const COMMAND_GROUPS: Record<string, (() => Command)[]> = {
  'Run a search:': [serveCommand, runCommand, batchCommand, resumeCommand],
  'Open, list and share:': [importCommand, listCommand, exportCommand],
  'Find what went wrong:': [diagnoseCommand, findOutCommand, replayCommand],
  'Test and improve a judge:': [gradeCommand, improveCommand, checkPinsCommand],
  'Models, tools and teaching:': [modelsCommand, toolsCommand, mcpCommand, courseCommand],
};
