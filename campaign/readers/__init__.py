"""Readers of uploaded maps, tables and army lists, and the map generator. They need no Django.

A reader refuses with a `RuleError`, which the site words in the user's language.
"""
