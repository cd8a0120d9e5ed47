// `node dying-process FOLDER [WORDS]` opens a store and stages a run. It is killed as soon as it
// has run a statement that holds those words, and until then has no chance to tidy up.
import { seal, staged } from '@/lib/core';
import { SqliteFile } from '../sqlite-file';
import { SqliteStore } from '../sqlite-store';

const [folder, fatal] = process.argv.slice(2);
for (const method of ['run', 'insert', 'exec'] as const) {
  const original = SqliteFile.prototype[method];
  SqliteFile.prototype[method] = function (this: SqliteFile, sql: string, ...values: unknown[]) {
    const result = Reflect.apply(original, this, [sql, ...values]);
    if (fatal && sql.includes(fatal)) process.kill(process.pid, 'SIGKILL');
    return result;
  };
}

const store = new SqliteStore(folder);
if (fatal) {
  const end = seal({ type: 'end', by: 'user', outcome: 'stopped', why: { en: '' } }, 1, 0);
  await staged(store, async (stage) => {
    stage.write(() => {
      store.putRun({ ...store.listRuns()[0], id: 'staged' });
      store.append('staged', [end]);
    });
  });
}
store.close();
