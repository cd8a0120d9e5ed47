import { expect, test } from 'vitest';
import { z } from 'zod';
import { DraftStore } from './draft-store';

const text = z.string();

function storage(room = Infinity, items = new Map()) {
  const place = {
    getItem: (name) => items.get(name) ?? null,
    removeItem: (name) => void items.delete(name),
    key: (index) => [...items.keys()][index],
    get length() {
      return items.size;
    },
    setItem(name, value) {
      if (value.length > room) throw new Error('QuotaExceededError');
      items.set(name, value);
    },
  };
  return () => place as Storage;
}

function blocked(): Storage {
  throw new Error('SecurityError');
}

test('each tab gets its own draft back after a reload, and a new tab gets the last one', () => {
  const [first, second, browser] = [storage(), storage(), storage()];
  new DraftStore(first, browser).write('prompt', '一');
  new DraftStore(second, browser).write('prompt', '二');
  const read = (tab) => new DraftStore(tab, browser).read('prompt', text);
  expect([first, second, storage()].map(read)).toEqual(['一', '二', '二']);
});

test('discarding a draft leaves what another tab has typed since', () => {
  const [tab, browser] = [storage(), storage()];
  const [mine, other] = [new DraftStore(tab, browser), new DraftStore(storage(), browser)];
  const inNewTab = () => new DraftStore(storage(), browser).read('prompt', text);
  mine.write('prompt', 'mine');
  other.write('prompt', 'other');
  mine.write('prompt', undefined);
  expect(new DraftStore(tab, browser).read('prompt', text)).toBeUndefined();
  expect(inNewTab()).toBe('other');
  other.write('prompt', undefined);
  expect(inNewTab()).toBeUndefined();
});

test.each([
  ['blocked', blocked],
  ['full', storage(60)],
])('where storage is %s, a draft lasts for the page and says so', (_, place) => {
  const store = new DraftStore(place, place);
  const long = 'x'.repeat(100);
  expect(store.read('prompt', text)).toBeUndefined();
  store.write('prompt', long);
  expect([store.read('prompt', text), store.isUnsaved('prompt')]).toEqual([long, true]);
  store.write('prompt', undefined);
  expect(store.isUnsaved('prompt')).toBe(false);
});

test('a tab with no room left does not bring back its older copy', () => {
  const [tab, browser] = [storage(60), storage()];
  const store = new DraftStore(tab, browser);
  store.write('prompt', 'short');
  store.write('prompt', 'long'.repeat(30));
  expect(new DraftStore(tab, browser).read('prompt', text)).toBe('long'.repeat(30));
});

test('another shape counts as no draft, and only our own broken or old entries are cleared', () => {
  const items = new Map([
    ['thoughtscope.draft.shape', JSON.stringify({ at: Date.now(), value: 7 })],
    ['thoughtscope.draft.broken', '{"at'],
    ['thoughtscope.draft.old', JSON.stringify({ at: 1, value: 'old' })],
    ['thoughtscope.theme', 'dark'],
  ]);
  const store = new DraftStore(storage(), storage(Infinity, items));
  for (const key of ['shape', 'broken', 'old']) expect(store.read(key, text)).toBeUndefined();
  expect([...items.keys()]).toEqual(['thoughtscope.draft.shape', 'thoughtscope.theme']);
});
