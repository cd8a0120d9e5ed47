import { clip, counted, formatCount, joinPhrases, say } from '@/lib/core';
import type { Attributes, Phrase, Source, TrialRecord } from '@/lib/core';
import type { SpanNode } from './span-tree';
import { spanText, type SpanWork } from './span-work';
import { noteTrial, recordedTrial } from './trial';

export const OTLP_FORMAT = 'otlp';

/** What is known of a trace as a whole. */
export class OtelOverview {
  spans = 0;
  model?: string;
  /** The span that holds the others, as far as they have come, and what it said. */
  top?: { node: SpanNode; name: string; error?: string; answer?: string; usage: Source['usage'] };
  private start = Infinity;
  private end = 0;
  private readonly trial: TrialRecord = {};
  private resource?: Attributes;

  constructor(private readonly traceId: string) {}

  get hasRoot(): boolean {
    return this.top?.node.isRoot === true;
  }

  add(node: SpanNode, work: SpanWork): void {
    const { span, role, error, inputTokens, outputTokens, cost } = work;
    this.spans += 1;
    if (node.start > 0) this.start = Math.min(this.start, node.start);
    this.end = Math.max(this.end, node.end);
    if (role === 'model' || role === 'agent') this.model ??= work.model;
    if (span.resource !== this.resource) noteTrial(this.trial, (this.resource = span.resource));
    noteTrial(this.trial, span.attributes);
    const top = this.top?.node;
    const isAbove = top && node.start <= top.start && node.end >= top.end;
    if (top && (top.isRoot === node.isRoot ? !isAbove : top.isRoot)) return;
    const tells = role === 'agent' || (role === 'other' && node.isRoot);
    const answer = (tells && spanText(work, 'assistant')) || undefined;
    this.top = { node, name: span.name, error, answer, usage: { inputTokens, outputTokens, cost } };
  }

  /** `usage` is for calls that gave no figures of their own. */
  source(advice?: Phrase, usage?: Source['usage']): Source {
    const spans = formatCount(this.spans);
    const size = say(
      `The trace has ${this.spans === 1 ? counted(1, 'span') : `${spans} spans`}.`,
      `这条追踪有 ${spans} 个跨度。`,
    );
    return {
      format: OTLP_FORMAT,
      label: this.traceId,
      notes: [...(advice ? [withAdvice(advice)] : []), size],
      duration: this.end > this.start ? Math.round(this.end - this.start) : undefined,
      usage,
      trial: recordedTrial(this.trial),
      meta: { spans: this.spans, root: clip(this.top?.name ?? '', 200) },
    };
  }
}

export function withAdvice(advice?: Phrase): Phrase {
  const lacks = say('The content was not recorded.', '内容未被记录。');
  return advice ? joinPhrases(lacks, advice) : lacks;
}
