import { InputError, isInputError, say, type Phrase, type RunLog, type Span } from '@/lib/core';
import { checkCount } from '../each-run';
import type { Importer } from '../importer';
import { isOtlpRequest, readOtlpJson } from './otlp-json';
import { OTLP_FORMAT } from './overview';
import { SpanList } from './span-list';
import type { PriceOf } from './steps';
import { OtelTrace } from './trace';

/** OTLP's JSON: one export request, a list of them, or the collector's JSON Lines. */
export const otlp: Importer = {
  id: OTLP_FORMAT,
  expects: say('OpenTelemetry traces as OTLP JSON', 'OTLP JSON 格式的 OpenTelemetry 追踪'),
  listsRuns: true,
  recognises: ({ data }) => [data].flat().some(isOtlpRequest),

  read(file) {
    const list = new SpanList();
    // The collector writes metrics and logs into the same file.
    for (const [index, request] of [file.data].flat().entries()) {
      try {
        if (isOtlpRequest(request)) readOtlpJson(request, list);
      } catch (error) {
        if (!isInputError(error)) throw error;
        const { en, zh } = error.phrase;
        list.fault(say(`request ${index + 1}: ${en}`, `请求 ${index + 1}：${zh}`));
      }
    }
    if (list.spans.length === 0) throw new InputError(list.faults[0] ?? NO_SPANS);
    if (list.rejected > 0) file.warn(list.complaint());
    const traces = byTrace(list.spans);
    checkCount(traces.length);
    return traces.map((spans) => logOf(spans, file.priceOf ?? (() => undefined)));
  },
};

const NO_SPANS: Phrase = say(
  'The file is OTLP JSON, but holds no spans.',
  '文件是 OTLP JSON，但其中没有跨度。',
);

export function byTrace(spans: Span[]): Span[][] {
  const traces = new Map<string, Span[]>();
  for (const span of spans) {
    if (!traces.has(span.traceId)) traces.set(span.traceId, []);
    traces.get(span.traceId)!.push(span);
  }
  return [...traces.values()];
}

function logOf(all: Span[], priceOf: PriceOf): RunLog {
  const trace = new OtelTrace(all, priceOf);
  const spans = trace.receive(all);
  while (!trace.log.tree.end) trace.waited();
  return { name: trace.name, events: trace.log.events, calls: [], spans };
}
