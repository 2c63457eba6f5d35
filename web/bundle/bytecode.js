// Replaces each module in a folder with its bytecode, which only Pyodide's own Python can write.

import { loadPyodide } from "pyodide";

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/folder", process.argv[2]);
python.runPython(`
  import os, pathlib, py_compile
  os.chdir("/folder")
  undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
  for path in sorted(pathlib.Path().rglob("*.py")):
      py_compile.compile(str(path), f"{path}c", doraise=True, invalidation_mode=undated)
      path.unlink()
`);
