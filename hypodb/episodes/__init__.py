"""Pieces of work, whatever their source."""
