import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { gunzip, inflate } from 'node:zlib';
import { z } from 'zod';
import { clip, deliveriesOf, InputError, say, type ErrorBody, type Span } from '@/lib/core';
import { FILE_LIMITS } from '@/lib/formats';
import { readOtlpJson } from '@/lib/formats/import/otel/otlp-json';
import { SpanList } from '@/lib/formats/import/otel/span-list';
import { isRecord } from '@/lib/formats/text/parse-json';
import { readOtlpProtobuf, writeResponse, writeStatus } from '@/lib/otel/protobuf';
import { parseBody, queryInt, readBytes, readQuery, tooLarge } from './requests';
import { failure, json } from './responses';
import type { Call } from './route';

export const PROTOBUF = 'application/x-protobuf';
const UNPACKERS = new Map([
  ['gzip', promisify(gunzip)],
  ['deflate', promisify(inflate)],
]);
/** The codes of `google.rpc.Status`, by HTTP status. Any other is an invalid argument. */
const RPC_CODES: Record<number, number> = {
  401: 16,
  403: 7,
  404: 5,
  405: 12,
  413: 8,
  500: 13,
  503: 14,
};

function mediaType(given?: string | null): string {
  const type = (given ?? '').split(';')[0].trim().toLowerCase();
  return type === 'application/protobuf' ? PROTOBUF : type;
}

/** OTLP/HTTP. The reply comes once the spans are stored. */
export async function receiveTraces({ host, request }: Call): Promise<Response> {
  const type = mediaType(request.headers.get('content-type'));
  const packing = request.headers.get('content-encoding')?.trim().toLowerCase() || 'identity';
  if (type !== PROTOBUF && type !== 'application/json') {
    return unsupported('Content-Type', type, `${PROTOBUF}, application/json`);
  }
  if (packing !== 'identity' && !UNPACKERS.has(packing)) {
    return unsupported('Content-Encoding', packing, [...UNPACKERS.keys()].join(', '));
  }
  const bytes = await unpacked(await readBytes(request, FILE_LIMITS.unpacked), packing);
  const list = type === PROTOBUF ? readOtlpProtobuf(bytes) : spansInJson(bytes);
  collectGarbageSooner();
  host.traces.receive(list);
  const { rejected } = list;
  const errorMessage = rejected > 0 ? list.complaint().en : '';
  if (type === PROTOBUF) return inProtobuf(writeResponse(rejected, errorMessage), 200);
  return json(
    rejected > 0 ? { partialSuccess: { rejectedSpans: String(rejected), errorMessage } } : {},
  );
}

/** An exporter's request, even one that was sent to the wrong path. */
export function isOtlp({ method, url = '', headers }: IncomingMessage): boolean {
  const isExport =
    method === 'POST' && (url === '/' || mediaType(headers['content-type']) === PROTOBUF);
  return url.startsWith('/v1/') || (isExport && !url.startsWith('/api/'));
}

/** A page would answer 200, and the sender would believe its spans stored. A 404 is not retried. */
export function refuseStrayOtlp(request: IncomingMessage): void {
  const path = request.url?.split('?')[0] ?? '';
  if (!isOtlp(request) || path === '/v1/traces') return;
  const signal = /^\/v1\/(metrics|logs)$/.exec(path)?.[1];
  const setting = `OTEL_${signal?.toUpperCase()}_EXPORTER=none`;
  const shown = clip(path, 100);
  const why = signal
    ? say(
        `thoughtscope takes traces, not ${signal}. To stop sending them, set ${setting}.`,
        `thoughtscope 只接收追踪，不接收 ${signal}。如需停止发送，请设置 ${setting}。`,
      )
    : say(`Spans go to /v1/traces, not ${shown}.`, `跨度应发送到 /v1/traces，而不是 ${shown}。`);
  throw new InputError(why, 'not_found');
}

/** OTLP wants an error as a `Status` in the request's own type. In JSON, ours stands beside it. */
export async function asOtlpStatus(
  response: Response,
  requestType?: string | null,
): Promise<Response> {
  if (response.ok) return response;
  const { error }: ErrorBody = await response.json();
  const { status } = response;
  const code = RPC_CODES[status] ?? 3;
  const message = status === 401 ? NEEDS_TOKEN : error.message;
  const refusal =
    mediaType(requestType) === PROTOBUF
      ? inProtobuf(writeStatus(code, message), status)
      : json({ code, message, error }, status);
  if (status === 405) refusal.headers.set('Allow', 'POST');
  return refusal;
}

const NEEDS_TOKEN =
  'This server needs its token. Set OTEL_EXPORTER_OTLP_HEADERS="Authorization=Bearer%20TOKEN".';

export const spansQuery = z.object({
  offset: queryInt.default(0),
  limit: queryInt.pipe(z.number().max(10_000)).default(1000),
});

/** A run's spans in the order that they came. */
export function listSpans({ host, params, query }: Call<{ id: string }>): {
  spans: Span[];
  more: boolean;
} {
  const { offset, limit } = readQuery(query, spansQuery);
  const spans: Span[] = [];
  let passed = 0;
  for (const delivery of deliveriesOf(host.workspace.store, host.workspace.get(params.id).id)) {
    for (const span of delivery) {
      if (spans.length === limit) return { spans, more: true };
      if (passed++ >= offset) spans.push(span);
    }
  }
  return { spans, more: false };
}

let isCollectingSooner = false;

/** A request's spans outlive the young heap, and V8 would let the old one grow fourfold with them. */
function collectGarbageSooner(): void {
  if (!isCollectingSooner) setFlagsFromString('--heap-growing-percent=50');
  isCollectingSooner = true;
}

async function unpacked(bytes: Uint8Array, packing: string): Promise<Uint8Array> {
  try {
    const options = { maxOutputLength: FILE_LIMITS.unpacked, chunkSize: 2 ** 18 };
    return (await UNPACKERS.get(packing)?.(bytes, options)) ?? bytes;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(FILE_LIMITS.unpacked);
    throw new InputError(
      say(
        `body: it is not valid ${packing} (${message}).`,
        `body：不是有效的 ${packing}（${message}）。`,
      ),
    );
  }
}

function spansInJson(bytes: Uint8Array): SpanList {
  const request = parseBody(bytes);
  if (!isRecord(request)) {
    throw new InputError(
      say('body: expected an object with resourceSpans.', 'body：应为带有 resourceSpans 的对象。'),
    );
  }
  const list = new SpanList();
  readOtlpJson(request, list);
  return list;
}

function inProtobuf(bytes: Uint8Array, status: number): Response {
  return new Response(new Uint8Array(bytes), { status, headers: { 'Content-Type': PROTOBUF } });
}

function unsupported(header: string, given: string, known: string): Response {
  const shown = clip(given, 60);
  const why = say(
    `${header}: "${shown}" is not taken. Choose from: ${known}.`,
    `${header}：不接受“${shown}”。可用：${known}。`,
  );
  return failure(415, 'unsupported_media_type', why);
}
