"""Measures the site against its speed targets. docs/performance.md gives the method."""
