"""Installs the campaigns that a newcomer can play alone. Each ruleset registers its own."""
