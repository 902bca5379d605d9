import { randomUUID } from "node:crypto";
import { chmodSync, chownSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";

/**
 * Writes all of the content, or leaves the file as it was. It follows a symbolic link, and keeps the mode and the owner.
 * write-file-atomic will not do: it reports success when the disk had room for only a part of the content.
 */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const before = statSync(path, { throwIfNoEntry: false });
  const target = before ? realpathSync(path) : path;
  const partial = `${target}.${randomUUID()}.partial`;
  try {
    writeFileSync(partial, content, { mode: before?.mode, flush: true });
    if (before) chownSync(partial, before.uid, before.gid);
    if (before) chmodSync(partial, before.mode);
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}
