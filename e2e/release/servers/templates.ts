/**
 * SmolLM2 was not taught to call tools, and its own chat template has no place for them or for
 * thinking. These have both, and show it two calls to copy. The model writes the markup, and the
 * server's own parser turns it into `tool_calls` and `reasoning`.
 */
const turn = (role, text) => `<|im_start|>${role}\n${text}<|im_end|>\n`;
const call = (name, args) => `{"name": "${name}", "arguments": ${args} }`;
const example = (a, b) =>
  turn('user', `What is ${a} times ${b}?`) +
  turn('assistant', `<tool_call>${call('calculate', `{"expression": "${a}*${b}"}`)}</tool_call>`);
const EXAMPLES = example(2, 3) + example(9, 4);

export const JINJA_TEMPLATE = [
  '{% if tools %}',
  turn('system', 'Tools:{% for tool in tools %} {{ tool.function.name }}{% endfor %}'),
  `${EXAMPLES}{% endif %}{% for message in messages %}`,
  turn(
    '{{ message.role }}',
    '{% if message.reasoning_content %}<think>{{ message.reasoning_content }}</think>{% endif %}' +
      "{{ message.content or '' }}{% for it in message.tool_calls or [] %}" +
      `<tool_call>${call('{{ it.function.name }}', '{{ it.function.arguments | tojson }}')}</tool_call>` +
      '{% endfor %}',
  ),
  '{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}',
].join('');

export const GO_TEMPLATE = [
  `{{ if .Tools }}${EXAMPLES}{{ end }}{{ range .Messages }}`,
  turn(
    '{{ .Role }}',
    '{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}{{ .Content }}{{ if .ToolCalls }}' +
      `<tool_call>{{ range .ToolCalls }}${call('{{ .Function.Name }}', '{{ .Function.Arguments }}')}{{ end }}</tool_call>` +
      '{{ end }}',
  ),
  '{{ end }}<|im_start|>assistant\n',
].join('');
