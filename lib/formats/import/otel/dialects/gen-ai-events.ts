import { fieldsOf, firstText, recordsIn, type Fields } from '@/lib/formats/import/agents/fields';
import { attributeMessages, structured, type Dialect } from './dialect';

const MESSAGE = /^gen_ai\.(system|user|assistant|tool)\.message$/;

/** The earlier GenAI conventions, which kept content in a span's events. */
export const genAiEvents: Dialect = ({ attributes, events }) => {
  // Logfire keeps the same events in one attribute.
  const listed = recordsIn(structured(attributes.events));
  const all = [
    ...events,
    ...listed.map((it) => ({ name: firstText(it['event.name']) ?? '', attributes: it })),
  ];
  const prompt: unknown[] = [];
  const replies: unknown[] = [];
  for (const { name, attributes: it } of all) {
    if (!name.startsWith('gen_ai.')) continue;
    const body = { ...it, ...fieldsOf(structured(it['gen_ai.event.content'] ?? it.body)) };
    const role = MESSAGE.exec(name)?.[1];
    if (role) prompt.push(messageOf(body, role));
    if (name === 'gen_ai.choice') {
      const message = structured(body.message);
      const fields =
        typeof message === 'string' || Array.isArray(message) ? { content: message } : message;
      replies.push(messageOf({ ...body, message: undefined, ...fieldsOf(fields) }, 'assistant'));
    }
    const instructions = structured(it['gen_ai.system_instructions']);
    if (instructions) prompt.push({ role: 'system', content: instructions });
    const asked = attributeMessages(it['gen_ai.input.messages'] ?? it['gen_ai.prompt'], 'user');
    const given = attributeMessages(
      it['gen_ai.output.messages'] ?? it['gen_ai.completion'],
      'assistant',
    );
    for (const message of asked ?? []) prompt.push(message);
    for (const message of given ?? []) replies.push(message);
  }
  if (prompt.length + replies.length === 0) return undefined;
  return {
    prompt: prompt.length > 0 ? prompt : undefined,
    replies: replies.length > 0 ? replies : undefined,
  };
};

function messageOf({ content, id, tool_calls }: Fields, role: string): Fields {
  const parts = structured(content);
  return { role, content: Array.isArray(parts) ? parts : content, tool_call_id: id, tool_calls };
}
