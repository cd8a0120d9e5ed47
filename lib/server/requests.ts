import { z } from 'zod';
import { InputError, phraseOf, rule, say, validate } from '@/lib/core';

const JSON_BYTES = 4 * 2 ** 20;
/** Deeper values overflow the stack of whatever walks them. */
const JSON_DEPTH = 100;

/** A whole number in a query string. */
export const queryInt = z
  .string()
  .refine((text) => /^\d{1,15}$/.test(text), rule(say('expected a whole number', '应为整数')))
  .transform(Number);

export function readQuery<T>(query: URLSearchParams, schema: z.ZodType<T>): T {
  return validate(schema, Object.fromEntries(query));
}

/** Stops reading at the limit, whatever length the request declared. */
export async function* bodyOf(request: Request, most: number): AsyncGenerator<Uint8Array> {
  if (Number(request.headers.get('content-length')) > most) throw tooLarge(most);
  const reader = request.body?.getReader();
  let size = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    size += part.value.length;
    if (size > most) throw tooLarge(most);
    yield part.value;
  }
}

export async function readBytes(request: Request, most: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bodyOf(request, most)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export async function readJsonBody(request: Request, most = JSON_BYTES): Promise<unknown> {
  const value = parseBody(await readBytes(request, most));
  checkDepth(value);
  return value;
}

/** Whoever calls it must limit how deep they walk. */
export function parseBody(bytes: Uint8Array): unknown {
  const text = new TextDecoder().decode(bytes);
  if (text.trim() === '') {
    throw new InputError(say('body: it is empty; expected JSON.', 'body：内容为空，应为 JSON。'));
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const { en } = phraseOf(error);
    throw new InputError(say(`body: it is not JSON (${en}).`, `body：不是 JSON（${en}）。`));
  }
}

function checkDepth(value: unknown): void {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > JSON_DEPTH) {
      throw new InputError(
        say(`body: it nests deeper than ${JSON_DEPTH}.`, `body：嵌套超过 ${JSON_DEPTH} 层。`),
      );
    }
    level = level.flatMap((item) => (item && typeof item === 'object' ? Object.values(item) : []));
  }
}

export function tooLarge(most: number): InputError {
  const size = `${Math.round(most / 2 ** 20)} MB`;
  const why = say(`body: it is larger than the limit of ${size}.`, `body：超过 ${size} 的上限。`);
  return new InputError(why, 'too_large');
}
