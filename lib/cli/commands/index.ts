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

/** In the order that the help lists them. */
export const COMMANDS: (() => Command)[] = [
  serveCommand,
  runCommand,
  batchCommand,
  resumeCommand,
  listCommand,
  importCommand,
  exportCommand,
  diagnoseCommand,
  gradeCommand,
  findOutCommand,
  improveCommand,
  replayCommand,
  checkPinsCommand,
  courseCommand,
  modelsCommand,
  toolsCommand,
  mcpCommand,
];
