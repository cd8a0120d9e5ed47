import { joinPhrases, say, type BodyOf, type Draft, type Source } from '@/lib/core';
import { agentEnding } from '../agents/ending';
import { tipsOf, type ConversationPoint } from './conversations';
import type { OtelOverview } from './overview';
import type { TraceLog } from './trace-log';

const NO_ROOT = say(
  'The trace’s root span has not come: its program may have died, or may still be at work.',
  '这条追踪的根跨度还没有到达：程序可能已经中止，也可能仍在工作。',
);
const NO_STORY = say(
  'No span of this trace is a call to a model or a tool in a known dialect, so each is drawn as it is.',
  '这条追踪中没有哪个跨度是已知格式的模型调用或工具调用，因此每个跨度都按原样画出。',
);

/** Ends a trace as far as it has come. A later span opens it again, and may move its answer. */
export class TraceEnding {
  private answer?: number;
  /** The thought for an answer that only the outermost span gave. */
  private own?: number;

  constructor(
    private readonly log: TraceLog,
    private readonly overview: OtelOverview,
  ) {}

  of(source: Source, hasStory: boolean, last?: ConversationPoint): Omit<BodyOf<'end'>, 'type'> {
    const { log, overview } = this;
    const node = hasStory ? this.lastThought(last) : 0;
    const thought = log.thought(node);
    const isReply = overview.hasRoot && (node === this.own || last?.writer !== undefined);
    const kind = thought.kind === 'answer' ? 'message' : thought.kind;
    const draft: Draft = { kind, text: isReply ? thought.text : '', speaker: thought.speaker };
    const error = overview.hasRoot ? overview.top?.error : undefined;
    const ending = agentEnding([{ id: node, draft }], { source, error });
    const answer = draft.kind === 'answer' ? node : undefined;
    if (answer !== this.answer) {
      if (this.answer !== undefined) log.amend({ node: this.answer, kind: 'message', final: null });
      if (answer !== undefined) log.amend({ node, kind: 'answer', final: draft.final });
      this.answer = answer;
    }
    if (ending.outcome !== 'stopped' || source.trial?.reward !== undefined) return ending;
    const reasons = [...(overview.hasRoot ? [] : [NO_ROOT]), ...(hasStory ? [] : [NO_STORY])];
    const unrecorded =
      last && !last.writer && source.notes!.length > 1 ? source.notes!.slice(0, 1) : [];
    const all = [...reasons, ...unrecorded];
    return all.length > 0 ? { ...ending, why: joinPhrases(...all) } : ending;
  }

  private lastThought(last?: ConversationPoint): number {
    const { log, overview } = this;
    const tips = last ? tipsOf(last) : [log.nextId - 1];
    const tip = tips[tips.length - 1];
    const given = overview.hasRoot ? overview.top?.answer?.trim() : undefined;
    const isReply = ['message', 'answer'].includes(log.thought(tip).kind) && last?.writer;
    if (!given || (isReply && log.thought(tip).text.trim() === given)) return tip;
    // The program may have ended with a check of its answer, or built the answer itself.
    const says = (id: number): boolean => {
      const { text, speaker, kind } = log.thought(id);
      return speaker?.role === 'assistant' && kind !== 'thought' && text.trim() === given;
    };
    for (let id = log.nextId - 1; id > Math.max(0, log.nextId - 200); id--) if (says(id)) return id;
    if (isReply) return tip;
    return (this.own ??= log.draw(tips, {
      kind: 'message',
      text: given,
      speaker: { role: 'assistant' },
    }));
  }
}
