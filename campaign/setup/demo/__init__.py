"""Campaigns that one newcomer can play alone."""
