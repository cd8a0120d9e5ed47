import { isRecord } from '@/lib/formats/text/parse-json';
import { fieldsOf, firstText, recordsIn, type Fields } from '../fields';

export const STARTS_AGENT = ['Task', 'Agent'];

export function isSaid(line: Fields): boolean {
  return (line.type === 'user' || line.type === 'assistant') && isRecord(line.message);
}

export function isCompaction(line: Fields): boolean {
  return line.subtype === 'compact_boundary';
}

/** A session's own lines, or one sub-agent's. */
export interface SessionThread {
  lines: Fields[];
  /** For a sub-agent: what is known of the call that started it. */
  agent?: { id?: string; call?: string; during: unknown[] };
}

/** Sorts the lines into threads, in the order in which those begin. A repeated line counts once. */
export function threadsOf(all: Fields[]): SessionThread[] {
  const threads: SessionThread[] = [];
  const [byLine, byAgent] = [new Map<unknown, SessionThread>(), new Map<string, SessionThread>()];
  const sessions = new Map<unknown, SessionThread>();
  const begin = (agent?: SessionThread['agent']): SessionThread =>
    threads[threads.push({ lines: [], agent }) - 1];
  /** The calls that start a sub-agent and have no result yet. */
  const running = new Set<unknown>();
  let main: SessionThread | undefined;
  let side: SessionThread | undefined;
  for (const line of all.flatMap(withReported)) {
    if (line.uuid !== undefined && byLine.has(line.uuid)) continue;
    const above = byLine.get(line.parentUuid);
    const call = firstText(line.parent_tool_use_id);
    let thread: SessionThread;
    if (line.isSidechain === true || call) {
      const id = firstText(line.agentId);
      const key = id ?? call;
      const unnamed = above?.agent ? above : line.parentUuid && !above ? side : undefined;
      side = thread = (key ? byAgent.get(key) : unnamed) ?? begin({ id, during: [...running] });
      thread.agent!.call ??= call;
      if (key) byAgent.set(key, thread);
    } else {
      const session = line.sessionId ?? line.session_id;
      // A session that is resumed gets a new id, and goes on from a line of the old one.
      const isNew = isSaid(line) && !line.parentUuid && !sessions.has(session);
      if (isNew && main?.lines.some(isSaid)) main = undefined;
      thread = main =
        (above?.agent ? undefined : above) ?? sessions.get(session) ?? main ?? begin();
      if (isSaid(line)) sessions.set(session, thread);
    }
    thread.lines.push(line);
    for (const block of recordsIn(fieldsOf(line.message).content)) {
      if (STARTS_AGENT.includes(String(block.name))) running.add(block.id);
      running.delete(block.tool_use_id);
    }
    if (line.uuid !== undefined) byLine.set(line.uuid, thread);
  }
  return threads.filter(({ lines }) => lines.some(isSaid));
}

/** Some versions report a sub-agent's messages inside `progress` lines. */
function withReported(line: Fields): Fields[] {
  const { type, agentId, message } = fieldsOf(line.data);
  const inner = fieldsOf(message);
  if (type !== 'agent_progress' || !isSaid(inner)) return [line];
  return [line, { ...inner, isSidechain: true, agentId, parent_tool_use_id: line.parentToolUseID }];
}
