import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, fetching } from '../supplies';

/** The path of a program in a folder of its own. An install that broke off is begun again. */
async function cached(name, program, install) {
  const folder = join(CACHE, name.replace(/[^\w.]+/g, '-'));
  const done = join(folder, 'installed');
  if (!existsSync(done)) {
    rmSync(folder, { recursive: true, force: true });
    await install(folder);
    writeFileSync(done, '');
  }
  return join(folder, 'bin', program);
}

function fromCondaForge(name, program) {
  return cached(name, program, (folder) =>
    fetching(name, 'micromamba', 'create', '-qyp', folder, '-c', 'conda-forge', `${name}=cpu*`),
  );
}

// The manual names these versions.
export const llamaServer = async () =>
  process.env.LLAMA_SERVER || fromCondaForge('llama.cpp=9222', 'llama-server');
export const ollama = () => fromCondaForge('ollama=0.24.0', 'ollama');
export function liteLlm() {
  const name = 'litellm[proxy]==1.108.22';
  return cached(name, 'litellm', async (folder) => {
    await fetching('Python', 'python3', '-m', 'venv', folder);
    await fetching(name, join(folder, 'bin', 'pip'), 'install', '-q', '--no-compile', name);
  });
}
