import { dirname } from 'node:path';
import { InputError, isPlainError, phraseOf, PlainError, say } from '@/lib/core';

export function damaged(file: string, detail: string): PlainError {
  return new PlainError(
    say(
      `The database ${file} is damaged, or is not thoughtscope's (${detail}). It was left as it is. Move it away, or choose another folder with --data.`,
      `数据库 ${file} 已损坏，或不是 thoughtscope 的文件（${detail}）。文件未作改动。请将它移走，或用 --data 另选文件夹。`,
    ),
  );
}

export function tooNew(file: string, version: number, known: number): PlainError {
  return new PlainError(
    say(
      `The database ${file} is from a newer thoughtscope (format ${version}; this one reads up to ${known}). It was left as it is. Upgrade, or choose another folder with --data.`,
      `数据库 ${file} 来自更新版本的 thoughtscope（格式 ${version}，当前版本最高支持 ${known}）。文件未作改动。请升级，或用 --data 另选文件夹。`,
    ),
  );
}

/** Puts a failure of SQLite or the file system into words that say what to do. */
export function explained(file: string, error: unknown): unknown {
  if (isPlainError(error)) return error;
  const { en: detail } = phraseOf(error);
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  // The file system's messages hold the path, which could read like any of the signs below.
  const signs = syscall ? `${code} ` : `${code} ${detail}`;
  if (/CORRUPT|NOTADB|malformed|not a database/.test(signs)) return damaged(file, detail);
  if (/^(EEXIST|ENOTDIR|EACCES|EROFS) /.test(signs)) {
    const folder = dirname(file);
    return new InputError(
      say(
        `data: ${folder} is not a folder that can be written to. Choose another with --data.`,
        `data：${folder} 不是可写入的文件夹。请用 --data 另选一个。`,
      ),
    );
  }
  if (/FULL|IOERR|ENOSPC|disk is full|disk I\/O/.test(signs)) {
    return new PlainError(
      say(
        `Could not write to ${file} (${detail}). The disk may be full. What was stored is safe: free some space, then resume.`,
        `无法写入 ${file}（${detail}）。磁盘可能已满。已保存的内容不受影响：请释放空间后继续。`,
      ),
    );
  }
  if (isBusy(error)) {
    return new PlainError(
      say(
        `Another program has held ${file} locked for too long. Try again when it has finished.`,
        `${file} 被其他程序长时间锁定。请等它结束后重试。`,
      ),
    );
  }
  return new PlainError(
    say(`Could not use the database ${file}: ${detail}`, `无法使用数据库 ${file}：${detail}`),
  );
}

export function isBusy(error: unknown): boolean {
  return /database is locked/.test(phraseOf(error).en);
}

export function inUseByOlder(file: string): PlainError {
  return new PlainError(
    say(
      `The database ${file} must be upgraded, but an older thoughtscope is working in it. It was left as it is. Stop that one first, or choose another folder with --data.`,
      `数据库 ${file} 需要升级，但有旧版本的 thoughtscope 正在使用它。文件未作改动。请先停止旧版本，或用 --data 另选文件夹。`,
    ),
  );
}
