import { createHash } from 'node:crypto';
import type { ToolDescription } from '@/lib/core';

/** What every provider accepts. MCP allows more, such as `time.getCurrentDate`. */
const LEGAL = /^[a-z_][\w-]{0,63}$/i;

/** The name under which a tool is sent. It stays readable, since the model chooses by it. */
export function sentName(name: string, tools: ToolDescription[] = []): string {
  if (LEGAL.test(name)) return name;
  const plain = mended(name);
  const taken = tools.some((other) => other.name !== name && mended(other.name) === plain);
  if (!taken && LEGAL.test(plain)) return plain;
  return `${plain.slice(0, 55)}_${createHash('sha256').update(name).digest('hex').slice(0, 8)}`;
}

/** The tool that a model means by a name that it was sent. */
export function ownName(sent: string, tools: ToolDescription[] = []): string {
  return tools.find(({ name }) => sentName(name, tools) === sent)?.name ?? sent;
}

function mended(name: string): string {
  return name.replace(/[^\w-]/g, '_').replace(/^(?![a-z_])/i, '_');
}
