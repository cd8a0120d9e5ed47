import { phraseOf } from '@/lib/core/errors';
import { knowsThinking, openTurn } from '@/lib/providers/continuation/open-turn';
import type { Jinja, LlamaModel } from './llama';
import { WorkerError, type SampleJob, type Opened } from './protocol';

/** For a file that brings no chat template. */
const PLAIN_TEMPLATE =
  '{% for m in messages %}{{ m.role }}: {{ m.content }}\n\n{% endfor %}assistant:';

/** A noncharacter, which marks where the text is cut before it is tokenised. */
const CUT = '\uFDD0';

/** Gives the function that puts a job's messages through the model's own chat template. */
export function prompter(
  model: LlamaModel,
  { Template }: Jinja,
): (job: SampleJob) => { tokens: number[]; opened?: Opened } {
  const source = model.fileInfo.metadata.tokenizer?.chat_template || PLAIN_TEMPLATE;
  const { bos, bosString, eosString, shouldPrependBosToken } = model.tokens;

  /** Text that spells a control token, such as the end of a turn, must stay text. */
  function defused(text: string): string {
    const controls = model
      .tokenize(text, true)
      .filter((it) => model.getTokenAttributes(it).control);
    return [...new Set(controls)]
      .map((token) => model.detokenize([token], true))
      .reduce((safe, word) => safe.split(word).join(word[0] + CUT + word.slice(1)), text);
  }

  function render({ messages, tools, thinking }: SampleJob): string {
    const values = {
      messages: messages.map(({ role, content, toolCalls, toolCallId }) => ({
        role,
        content: defused(content),
        tool_call_id: toolCallId,
        tool_calls: toolCalls?.map(({ id, name, arguments: text }) => ({
          id,
          type: 'function',
          function: { name, arguments: parsed(defused(text)) },
        })),
      })),
      tools: tools?.map(({ name, description, parameters }) => ({
        type: 'function',
        function: { name, description: defused(description), parameters },
      })),
      bos_token: bosString ?? '',
      eos_token: eosString ?? '',
      add_generation_prompt: true,
      // On two cores a model that thinks first takes minutes for each thought.
      enable_thinking: thinking !== undefined,
    };
    try {
      return new Template(source).render(values);
    } catch (error) {
      throw new WorkerError({ trouble: 'template', detail: phraseOf(error).en });
    }
  }

  return (job) => {
    if (job.tools?.length && !/\btools\b/.test(source)) {
      throw new WorkerError({ trouble: 'no-tools', detail: '' });
    }
    const { thinking } = job;
    const turn = thinking && openTurn(render(job), { ...thinking, soFar: defused(thinking.soFar) });
    const read = (turn?.prompt ?? render(job))
      .split(CUT)
      .flatMap((piece, i) => model.tokenize(piece, true, i > 0 ? 'trimLeadingSpace' : undefined));
    const tokens = shouldPrependBosToken && bos !== null && read[0] !== bos ? [bos, ...read] : read;
    if (!turn) return { tokens };
    const prompted = !knowsThinking(source) || undefined;
    return {
      tokens,
      opened: { marks: turn.marks, prompted, sent: model.detokenize(tokens, true) },
    };
  };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
