import { describe, expect, test } from 'vitest';
import { writeExport } from '..';
import { bytesOf, listed, open } from './files';

/** What holds for every format, tried on a small file of it. `format` is its runs' `source.format`. */
export function describeImporter(title: string, format: string, sample: unknown): void {
  describe(title, () => {
    test('gives these trees', () => {
      const drawn = open(sample).trees.map((tree) =>
        [...listed(tree), `ends: ${tree.end?.outcome}`].join('\n'),
      );
      expect(drawn.join('\n\n')).toMatchSnapshot();
    });

    test('is recognised by its content, and is replayed in steps to an end', () => {
      const { tree, logs, warnings } = open(sample, 'misleading.csv');
      expect(tree.source.format).toBe(format);
      expect(tree.end).not.toBeNull();
      expect(logs[0].events.filter(({ type }) => type === 'step').length).toBeGreaterThan(1);
      expect(warnings).toEqual([]);
    });

    test('gives the same runs when saved on Windows as UTF-16', () => {
      const text = Buffer.from(bytesOf(sample)).toString();
      const saved = Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
      expect(open(saved).logs).toEqual(open(sample).logs);
    });

    test('goes through our own JSON and comes out as the same bytes', async () => {
      const first = await writeExport(open(sample).logs[0], 'json');
      const second = await writeExport(open(first.body).logs[0], 'json');
      expect(second.body).toBe(first.body);
    });
  });
}
