"""Builds, serves and checks cardprob, in an environment that it sets up by itself.

python build.py                              the site, in dist/ and as cardprob-site.zip
python build.py serve [--port N]             the site, served on this machine
python build.py test                         every check and test
python build.py test --quick                 the static checks and the quick tests
python build.py bench [REFERENCE.c]          speed and memory; see --help
python build.py messages                     the catalogues, brought up to date with the source
python build.py train engine|estimator       a network's weights, trained anew; see --help
"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("cardprob needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")
    from web.bundle.environment import run_inside

    sys.exit(run_inside("web.bundle", sys.argv[1:]))
