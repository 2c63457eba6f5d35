// Like `python -m MODULE ARGUMENTS`, but in Pyodide and with the numpy of the site.
// Before those come two folders: the site's packages, and the tools that are pure Python.

import { loadPyodide } from "pyodide";

const [site, tools, ...command] = process.argv.slice(2);
const python = await loadPyodide({
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
});
python.mountNodeFS("/project", process.cwd());
python.mountNodeFS("/site", site);
python.mountNodeFS("/tools", tools);
python.globals.set("command", python.toPy(command));

process.exitCode = python.runPython(`
  import os, runpy, sys
  sys.path += ["/project", "/site", "/tools"]
  sys.argv = command
  os.chdir("/project")

  import numpy
  assert numpy.dtype(int).itemsize == 4, "the point of running here is numpy's 32-bit integers"
  status = 0
  try:
      runpy.run_module(command[0], run_name="__main__")
  except SystemExit as end:
      status = int(end.code or 0)
  status
`);
