#!/usr/bin/env python
from webui.cli import main

if __name__ == "__main__":
    main()
