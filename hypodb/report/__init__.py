"""Renderings of what the store knows."""
