"""`python -m wuzi.cluster` is `wuzi-cluster`."""

import sys

from wuzi.cluster import main

if __name__ == "__main__":
    sys.exit(main())
