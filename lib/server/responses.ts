import {
  isInputError,
  isPlainError,
  say,
  type ErrorBody,
  type InputErrorCode,
  type Phrase,
} from '@/lib/core';

const STATUS: Record<InputErrorCode, number> = {
  bad_input: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
};

export function json(value: unknown, status = 200): Response {
  return Response.json(value, { status, headers: { 'Cache-Control': 'no-store' } });
}

/** For JSON that a worker thread has already written. */
export function jsonBytes(body: Uint8Array<ArrayBuffer>): Response {
  const headers = { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' };
  // A response would copy bytes that it was given whole.
  return new Response(
    new ReadableStream({
      start(stream) {
        stream.enqueue(body);
        stream.close();
      },
    }),
    { headers },
  );
}

export function failure(status: number, code: string, phrase: Phrase): Response {
  return json({ error: { code, message: phrase.en, phrase } } satisfies ErrorBody, status);
}

export function errorResponse(error: unknown): Response {
  if (isInputError(error)) return failure(STATUS[error.code], error.code, error.phrase);
  if (isPlainError(error)) {
    const upstream = error.name === 'Fault';
    return failure(upstream ? 502 : 503, upstream ? 'model_fault' : 'unavailable', error.phrase);
  }
  console.error(error);
  const why = say(
    'Something went wrong in thoughtscope. Its console has the details.',
    'thoughtscope 出错了。详情见它的控制台输出。',
  );
  return failure(500, 'internal', why);
}

export function download(
  body: string | Uint8Array<ArrayBuffer> | ReadableStream,
  fileName: string,
  contentType: string,
): Response {
  const plain = fileName.replace(/[^\w.-]/g, '_');
  const exact = encodeURIComponent(fileName).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return new Response(body, {
    headers: {
      'Content-Type': contentType,
      'Content-Disposition': `attachment; filename="${plain}"; filename*=UTF-8''${exact}`,
      'Cache-Control': 'no-store',
    },
  });
}
