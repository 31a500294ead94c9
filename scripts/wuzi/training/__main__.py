"""`python -m wuzi.training` is `wuzi-train`."""

import sys

from wuzi.training import main

if __name__ == "__main__":
    sys.exit(main())
