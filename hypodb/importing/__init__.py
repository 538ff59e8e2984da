"""Bringing agentdb's files, and hypodb's own exports, into a store."""
