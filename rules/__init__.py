"""The built-in health checks: Facts in, Findings out, no I/O."""
