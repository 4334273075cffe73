#!/usr/bin/env python3
from server.cli import main

if __name__ == "__main__":
    main()
