// Runs precompile.py in Pyodide, since only its own Python can write its bytecode.

import { loadPyodide } from "pyodide";

globalThis.XMLHttpRequest = class {}; // Panel imports the name, and Node has none.

// Without the columns that a traceback underlines, bytecode packs a sixth smaller.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ env });
python.mountNodeFS("/project", process.cwd());
python.mountNodeFS("/output", process.argv[2]);
try {
  await python.runPythonAsync(`
    import sys
    sys.path += ["/output/packages", "/project"]
    from web.bundle.precompile import main
    await main("/output")
  `);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
process.exit(); // The app is still waiting for its idle workers.
