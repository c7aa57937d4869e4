"""The command line: arguments, messages and exit codes, and no mathematics."""
