// Runs the library's tests in Pyodide, with the numpy of the site. Its integers are 32 bits wide.
// Arguments: the folder of the site's packages, and a folder that holds pytest.

import { loadPyodide } from "pyodide";

const python = await loadPyodide({
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
});
python.mountNodeFS("/project", process.cwd());
python.mountNodeFS("/site", process.argv[2]);
python.mountNodeFS("/tools", process.argv[3]);

process.exitCode = python.runPython(`
  import os, sys
  sys.path += ["/site", "/tools"]
  os.chdir("/project")

  import numpy, pytest
  assert numpy.dtype(int).itemsize == 4
  options = ["--quiet", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
  int(pytest.main([*options, "-m", "not slow", "cardprob", "tests/core", "tests/preferans"]))
`);
