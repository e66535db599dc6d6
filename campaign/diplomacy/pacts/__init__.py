"""Truces and alliances: their rows, the offers that lead to them, and their pages."""
