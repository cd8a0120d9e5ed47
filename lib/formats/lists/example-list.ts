/** Inputs as a list that a person can go on typing. One of several lines is quoted, as a cell is. */
export function asList(inputs: string[]): string {
  const entry = (input: string): string => {
    if (input.startsWith('{')) return JSON.stringify(JSON.parse(input));
    return /\n|^["#/]/.test(input) ? `"${input.replaceAll('"', '""')}"` : input;
  };
  return inputs.map((input) => entry(input.trim())).join('\n');
}
