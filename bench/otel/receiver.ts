import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { peakBytesOf } from '../resources';

/** A server under test, started on an empty database. */
export interface Receiver {
  url: string;
  pid: number;
  /** Whether its own query interface gives all that was sent. */
  hasAll(spans: number): Promise<boolean>;
  stop(): Promise<void>;
}

export interface Intake {
  ms: number;
  cpuMs: number;
  peakBytes: number;
}

const RETRY_MS = 500;
const POLL_MS = 1000;

/** Linux counts a process's time in hundredths of a second. */
function cpuMsOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

/** Sends one request after another, as an exporter does, and waits until all can be queried. */
export async function measureIntake(
  receiver: Receiver,
  requests: Uint8Array<ArrayBuffer>[],
  spans: number,
): Promise<Intake> {
  const { url, pid } = receiver;
  const headers = { 'Content-Type': 'application/x-protobuf' };
  try {
    const [started, cpuBefore] = [performance.now(), cpuMsOf(pid)];
    for (const body of requests) {
      for (;;) {
        const response = await fetch(`${url}/v1/traces`, { method: 'POST', headers, body });
        const text = await response.text();
        if (response.ok) break;
        if (![429, 503].includes(response.status)) throw new Error(`${url}: ${text}`);
        await sleep(RETRY_MS);
      }
    }
    while (!(await receiver.hasAll(spans))) await sleep(POLL_MS);
    const ms = performance.now() - started;
    return { ms, cpuMs: cpuMsOf(pid) - cpuBefore, peakBytes: peakBytesOf(pid) };
  } finally {
    await receiver.stop();
  }
}
