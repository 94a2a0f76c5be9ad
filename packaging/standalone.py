"""The standalone app's entry point."""

import sys

from gui.app import main

sys.exit(main())
