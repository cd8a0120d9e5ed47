import { choose, type Services, type Toolbox } from '@/lib/core';
import { dependencyScript } from '@/lib/install';
import { THINKING_TOOLBOX } from '@/lib/tools';
import type { McpServer } from './mcp';
import { wikipediaToolbox, type Wiki } from './wikipedia';

interface Opener {
  id: string;
  open(language: string): Toolbox | Promise<Toolbox>;
}

/** The toolboxes that a spec can name. A server in the config file may replace one of our own. */
export function toolboxServices(config: {
  mcpServers: Record<string, McpServer>;
  wikipedia: Wiki;
}): Required<Pick<Services, 'toolboxes' | 'openToolbox'>> {
  const openers: Opener[] = [
    ...Object.entries(config.mcpServers).map(([id, server]) => ({
      id,
      open: () => openMcpServer(id, server),
    })),
    { id: THINKING_TOOLBOX, open: () => openMcpServer(THINKING_TOOLBOX, thinkingServer()) },
    { id: 'wikipedia', open: (language) => wikipediaToolbox(config.wikipedia, language) },
  ];
  return {
    toolboxes: [...new Set(openers.map(({ id }) => id))],
    openToolbox: async (name, language) => choose(openers, name, 'toolbox').open(language),
  };
}

/** Loaded here, so that no command or worker thread waits for the SDK. */
async function openMcpServer(name: string, server: McpServer): Promise<Toolbox> {
  return (await import('./mcp')).openMcpServer(name, server);
}

function thinkingServer(): McpServer {
  return {
    command: process.execPath,
    args: [dependencyScript('@modelcontextprotocol/server-sequential-thinking')],
    env: { DISABLE_THOUGHT_LOGGING: 'true' },
  };
}
