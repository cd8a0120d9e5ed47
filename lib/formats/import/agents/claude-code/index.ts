import { counted, say, type Phrase } from '@/lib/core';
import { checkCount, warnOfFaults } from '@/lib/formats/import/each-run';
import { titleOf, type Importer, type ImportFile } from '@/lib/formats/import/importer';
import { factsFrom } from '@/lib/formats/import/imported-log';
import { fieldsOf, firstFigure, firstText, jsonIn, recordsIn, type Fields } from '../fields';
import { damagedLines, faultsOf, openUpToCut } from '../json-lines';
import { isCall, messageText, type ChatMessage, type ToolCallPart } from '../message';
import { recordAgent, type AgentRecord } from '../record';
import { isSaid, STARTS_AGENT, threadsOf, type SessionThread } from './lines';
import { readThread } from './read-thread';

const OWN_FIELDS = ['parentUuid', 'uuid', 'sessionId', 'session_id'];

type ReadThread = SessionThread & ReturnType<typeof readThread>;

/** A session as Claude Code saves it, or as its `stream-json` output prints it. */
export const claudeCode: Importer = {
  id: 'claude-code',
  expects: say('a Claude Code session in JSON Lines', 'Claude Code 的会话记录（JSON Lines）'),
  listsRuns: true,
  recognises: (file) =>
    linesOf(file).some((line) => isSaid(line) && OWN_FIELDS.some((name) => name in line)),

  read(file) {
    openUpToCut(file);
    warnOfFaults(file, faultsOf(damagedLines(file)));
    const lines = linesOf(file);
    const threads = threadsOf(lines).map((thread) => ({ ...thread, ...readThread(thread.lines) }));
    const runs = withSubAgents(threads, lines);
    checkCount(runs.length);
    return runs.map((thread) => recordAgent(recordOf(thread, file)));
  },
};

function linesOf(file: ImportFile): Fields[] {
  return recordsIn(
    file.data === undefined ? damagedLines(file).map(({ value }) => value) : [file.data].flat(),
  );
}

function callsIn(messages: ChatMessage[]): ToolCallPart[] {
  return messages.flatMap(({ parts }) => parts.filter(isCall));
}

/** Hangs each sub-agent's thread on the call that started it. Gives the threads that are left. */
function withSubAgents(threads: ReadThread[], lines: Fields[]): ReadThread[] {
  const callOfAgent = new Map(
    lines.map((line) => [
      fieldsOf(line.toolUseResult).agentId,
      recordsIn(fieldsOf(line.message).content)[0]?.tool_use_id,
    ]),
  );
  const inputOf = (call: ToolCallPart): Fields => fieldsOf(jsonIn(call.arguments ?? ''));
  const isFree = ({ subAgent }: ToolCallPart): boolean => !subAgent;
  // Only the calls of threads that are placed already, so that no thread ends up inside itself.
  const calls = threads.flatMap(({ agent, messages }) => (agent ? [] : callsIn(messages)));
  const byId = new Map(calls.map((call) => [call.id as unknown, call]));
  const starters = calls.filter(({ name }) => STARTS_AGENT.includes(name));
  return threads.filter(({ agent, messages }) => {
    if (!agent) return true;
    const id = agent.call ?? (agent.id && callOfAgent.get(agent.id));
    const prompt = messages[0] && messageText(messages[0]);
    const call =
      byId.get(id ?? NaN) ??
      starters.find((it) => isFree(it) && inputOf(it).prompt === prompt) ??
      starters.find((it) => isFree(it) && agent.during.includes(it.id));
    for (const it of callsIn(messages)) byId.set(it.id, it);
    if (!call) return true;
    const name = firstText(inputOf(call).subagent_type) ?? 'sub-agent';
    for (const message of messages) {
      if (message.role === 'assistant') message.name = name;
      // Its prompt is the call's, and no person's.
      if (message.role === 'user') message.name = call.name;
    }
    call.subAgent = [...(call.subAgent ?? []), ...messages];
    return false;
  });
}

function recordOf({ lines, messages, duration, agent }: ReadThread, file: ImportFile): AgentRecord {
  const { sessionId, session_id: streamed, cwd, gitBranch, version } = lines.find(isSaid)!;
  const title = firstText(...lines.flatMap((it) => it.customTitle ?? it.aiTitle ?? []).slice(-1));
  const result = lines.findLast(({ type }) => type === 'result') ?? {};
  const apart = callsIn(messages).filter((it) => STARTS_AGENT.includes(it.name) && !it.subAgent);
  const session = firstText(sessionId, streamed);
  const cost = firstFigure(result.total_cost_usd);
  return {
    messages,
    title: title ?? titleOf(file),
    name: title,
    error: result.is_error ? (firstText(result.result, result.subtype) ?? 'error') : undefined,
    facts: factsFrom({ sessionId: session, cwd, gitBranch, version }),
    source: {
      format: claudeCode.id,
      label: (agent?.id ?? session)?.slice(0, 8),
      duration: firstFigure(result.duration_ms) ?? duration,
      usage: cost === undefined ? undefined : { cost },
      notes: apart.length > 0 ? [savedApart(apart.length)] : undefined,
    },
  };
}

function savedApart(count: number): Phrase {
  return say(
    `The steps and tokens of ${counted(count, 'sub-agent')} are not in this file. Claude Code saves them beside it, as agent-*.jsonl: append those to the session's file to see them.`,
    `有 ${count} 个子智能体的步骤和词元不在这个文件里。Claude Code 把它们另存为旁边的 agent-*.jsonl：把这些文件追加到会话文件末尾即可看到。`,
  );
}
