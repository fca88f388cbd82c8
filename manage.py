#!/usr/bin/env python
from studio.manage import main

if __name__ == "__main__":
    main()
