// Our zip archives of Python packages, as files in Pyodide.

const ZIP_ENTRY = 0x04034b50; // The mark before each file.
const IMPORTED = `
  import sys
  "\\n".join(str(getattr(each, "__dict__", {}).get("__file__")) for each in [*sys.modules.values()])
`;

/** Yields the paths. The archive is not compressed, so the files are views of it, and not copies. */
export function* unpack(zip, system, root) {
  const [fields, decoder] = [new DataView(zip.buffer), new TextDecoder()];
  for (let at = 0, made; fields.getUint32(at, true) === ZIP_ENTRY; ) {
    const size = fields.getUint32(at + 18, true);
    const start = at + 30 + fields.getUint16(at + 26, true);
    const path = `${root}/${decoder.decode(zip.subarray(at + 30, start))}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== made) system.mkdirTree((made = folder));
    at = start + size;
    system.writeFile(path, zip.subarray(start, at), { canOwn: true });
    yield path;
  }
}

/** A compiled module is read only once. The other files are copied out, so the archives can go. */
export function dropImported(python, files, zips) {
  const imported = new Set(python.runPython(IMPORTED).split("\n"));
  for (const file of files) {
    if (imported.has(file) && !file.endsWith(".py")) python.FS.unlink(file);
    else python.FS.writeFile(file, python.FS.readFile(file), { canOwn: true });
  }
  free(zips.map(({ buffer }) => buffer));
}

/** The collector may not come for minutes. What is sent nowhere is freed at once. */
export function free(buffers) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, buffers);
}
