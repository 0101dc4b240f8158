"""`python -m kempelen` is the `kempelen` command."""

from ._command import main

main()
